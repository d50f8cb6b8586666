"""The routes that look back at a live table."""

import math
from dataclasses import replace
from urllib.parse import quote

from flask import abort, request
from werkzeug import Response

from engine.play.sameness import same_table
from webui.features.live.table import Table, table_at
from webui.referee.following.live import LiveGame
from webui.referee.live.rewind import moment
from webui.referee.replay import rulings
from webui.referee.replay.clips import cut
from webui.referee.replay.times import ROUNDING, Span
from webui.referee.settings.options import rules_of
from webui.schema.rewind import Moment, Replay, ReplayRequest, RewindRequest
from webui.schema.tables import Options
from webui.server.web import (
    Routes,
    games,
    json_body,
)
from webui.storage.games.records import SeenTable, Standing

blueprint = Routes("replay", __name__)


@blueprint.post("/api/<table:where>/rewind")
def rewind(where: str) -> Moment:
    asked = json_body(RewindRequest)
    table = table_at(asked, where)
    rests, rules = table.live.rests, rules_of(table.options)
    return moment(rests, rules, asked.number, f"{quote(request.path)}/{{}}".format, table.game)


@blueprint.get("/api/<table:where>/rewind/<int:picture>")
def rewound_picture(picture: int, where: str) -> Response:
    shots = (rest.snapshot for rest in table_at(Options(), where).live.rests)
    shot = next((one for one in shots if one.picture.id == picture), None) or abort(404)
    return Response(shot.jpeg, mimetype="image/jpeg")


@blueprint.post("/api/<table:where>/replay")
def replay(where: str) -> Replay:
    asked = json_body(ReplayRequest)
    table = table_at(asked, where)
    if asked == ReplayRequest.of(asked, line=None, refused=None, change=None, quarrel=None):
        asked = _last_thing(table, asked)
    said, span = _of_the_game(table, asked) or _of_a_change(table, asked.change)
    url = f"{quote(table.path)}/replay/{{}}".format
    return replace(said, clip=span and cut(table.live.reel, *span, url))


@blueprint.get("/api/<table:where>/replay/<int:shot>")
def replayed_frame(shot: int, where: str) -> Response:
    jpeg = table_at(Options(), where).live.reel.jpeg(shot) or abort(404)
    return Response(jpeg, mimetype="image/jpeg")


def _last_thing(table: Table, asked: ReplayRequest) -> ReplayRequest:
    record, seen = table.game, table.live.layout
    if record is None:
        return asked
    game = table.live.follower
    quarrels = game.state(table.live.seen).quarrels if isinstance(game, LiveGame) else ()
    if quarrels and quarrels[-1].fresh:
        return replace(asked, quarrel=len(quarrels))
    if record.refusal and record.refusal.standing is Standing.SHOWN:
        return replace(asked, refused=len(record.refusals))
    has_changed = seen and not same_table(SeenTable(seen).table, record.game.table)
    if not record.entries or (has_changed and table.live.camera and not record.game.winners):
        return asked
    return replace(asked, line=len(record.entries))


def _of_the_game(table: Table, asked: ReplayRequest) -> tuple[Replay, Span | None] | None:
    record, times, reel = table.game, table.live.times, table.live.reel
    if asked.line is None and asked.refused is None and asked.quarrel is None:
        return None
    quarrels = game.quarrels if isinstance(game := table.live.follower, LiveGame) else []
    if record and asked.quarrel and 0 < asked.quarrel <= len(quarrels):
        one = quarrels[asked.quarrel - 1]
        said = rulings.of_quarrel(record, asked.quarrel, one, games().lost_pictures(record))
        return said, (one.start - ROUNDING, one.seconds + ROUNDING, None)
    if record and asked.line and 0 < asked.line <= len(record.entries):
        said = rulings.of_line(record, asked.line, games().lost_pictures(record))
        return said, times.span(record, asked.line, reel)
    if record and asked.refused and 0 < asked.refused <= len(record.refusals):
        said = rulings.of_refusal(record, asked.refused, games().lost_pictures(record))
        span = times.span(record, record.refusals[asked.refused - 1].after + 1, reel)
        return said, span and (span[0], span[1], "tiles")
    return abort(404)


def _of_a_change(table: Table, number: int | None) -> tuple[Replay, Span | None]:
    rests, game, record = table.live.rests, table.live.follower, table.game
    url = f"{quote(table.path)}/rewind/{{}}".format
    changed = moment(rests, rules_of(table.options), number, url, record)
    seat = game.account.under_way if isinstance(game, LiveGame) and number is None else None
    said = rulings.of_change(changed, seat)
    if record and seat is not None:
        return said, table.live.times.span(record, len(record.entries) + 1, table.live.reel)
    times = [-math.inf, *(rest.seconds for rest in rests if rest.number <= (changed.number or 0))]
    return said, (times[-2], times[-1], "tiles") if changed.before else None
