"""The routes through which cameras and screens share a table."""

from dataclasses import replace
from http import HTTPStatus

from flask import abort, current_app, redirect, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter

from vision import Layout, Photo
from webui.features.live import game_routes, replay_routes
from webui.features.live.state import reading_in, shown_page, state_of, told
from webui.features.live.table import LONGEST_NAME, Table, table_at
from webui.referee.following.live import LiveGame
from webui.referee.live.frames import mirror_jpeg, open_frame, refuse_odd_outlines
from webui.referee.settings.options import box_of, rules_of
from webui.referee.settings.voices import Voices
from webui.referee.tables.pictures import masked
from webui.referee.tables.priority import Priority
from webui.referee.tables.readings import layout_of, preview_of
from webui.schema.live import (
    CallIn,
    FrameForm,
    FromDevice,
    LiveCorrection,
    LiveReading,
    LiveState,
    LookRequest,
    RackAnswer,
)
from webui.schema.tables import GivenTable, Options
from webui.schema.voices import VoiceAnswer, VoiceCall
from webui.server.guards import from_network
from webui.server.web import (
    Feature,
    feature_blueprint,
    form_body,
    games,
    json_body,
    live_tables,
    readers,
    uploaded,
)
from webui.words.i18n import language


class _Where(BaseConverter):
    """The middle of a live table's address: it has a name of its own, or is a game's."""

    regex = "live/[^/]+|games/[^/]+/live"
    part_isolating = False


blueprint = feature_blueprint("live")
blueprint.record_once(lambda setup: setup.app.url_map.converters.update(table=_Where))
blueprint.register_blueprint(game_routes.blueprint)
blueprint.register_blueprint(replay_routes.blueprint)
FEATURE = Feature(blueprint)


@blueprint.get("/camera")
def camera() -> Response:
    """Makes this device the camera of whatever the computer shows, unless a game needs none."""
    page = shown_page() or url_for("table.live")
    if page != url_for("table.live") and (live := live_tables().get(page)).camera:
        game = games().load(page.rpartition("/")[2]).game
        if not game.winners and (live.by_phone or game.turn):
            return redirect(f"{page}/whisper", HTTPStatus.SEE_OTHER)
    return redirect(f"{page}?camera", HTTPStatus.SEE_OTHER)


@blueprint.get("/watched")
def watched() -> Response:
    """The way back to the table after pairing a phone."""
    return redirect(shown_page() or url_for("table.live"), HTTPStatus.SEE_OTHER)


@blueprint.post("/api/<table:where>")
def call_in(where: str) -> LiveState:
    asked = json_body(CallIn)
    table, device = table_at(asked, where), _device(asked)
    before = table.live.camera, table.live.paused
    _follow(table, asked.follow)
    table.live.private |= asked.private
    if asked.filming:
        if table.live.films(device, claim=asked.claim):
            table.live.by_phone = from_network()
    else:
        table.live.stops(device)
    if asked.paused:
        table.live.pause()
    if asked.resume:
        table.live.resume()
    if table.page and asked.in_view and not from_network():
        live_tables().note_shown(table.page)
    return (state_of if before == (table.live.camera, table.live.paused) else told)(table, device)


@blueprint.post("/api/<table:where>/frames")
def take_frame(where: str) -> LiveState:
    asked = form_body(FrameForm)
    table, device = table_at(asked, where), _device(asked)
    table = replace(table, area=asked.area or table.area)
    inks, box = rules_of(table.options).inks, box_of(table.options)

    def read(photo: Photo, priority: Priority) -> Layout:
        with readers().borrow(priority) as reader:
            return reader.read(photo, inks=inks, box=box)

    _follow(table, None if asked.follow is None else asked.follow == "true")
    if table.live.films(device):
        area = table.area
        table.live.see(
            lambda: masked(open_frame(*uploaded()), area), read, area, table.settings, asked.seconds
        )
        live_tables().make_room()
    return told(table, device)


@blueprint.get("/api/<table:where>/frame")
def mirror(where: str) -> Response:
    table = table_at(Options(), where)
    if table.live.private or (seen := table.live.seen) is None:
        abort(404)
    frame = masked(seen.photo, table.area)  # the play area may have shrunk since the frame came
    return Response(mirror_jpeg(frame), mimetype="image/jpeg")


@blueprint.post("/api/<table:where>/look")
def look(where: str) -> LiveReading:
    asked = json_body(LookRequest)
    table = table_at(asked, where)
    rules_of(table.options)  # refused now, not after the wait
    if table.live.private and table.live.camera not in (None, asked.device):
        abort(404)
    seen = table.live.look(anyway=asked.anyway)
    preview = preview_of(masked(seen.photo, table.area))
    return reading_in(seen, seen.sight.layout or Layout(()), table, preview)


@blueprint.post("/api/<table:where>/corrections")
def correct(where: str) -> LiveState:
    asked = json_body(LiveCorrection)
    table, device = table_at(asked, where), _device(asked)
    rules_of(table.options)  # refused before anything changes
    sets = layout_of(GivenTable(sets=asked.sets)).sets
    refuse_odd_outlines(sets)
    table.live.correct(asked.version, sets)
    return told(table, device)


@blueprint.post("/api/<table:where>/racks")
def tell_rack(where: str) -> tuple[str, int]:
    said = json_body(RackAnswer)
    table_at(Options(), where).live.tell_rack(said.id, said.is_rack)
    return "", HTTPStatus.NO_CONTENT


@blueprint.post("/api/voices/<room>")
def share_voice(room: str) -> VoiceAnswer:
    voices: Voices = current_app.extensions["voices"]
    return voices.call(room, json_body(VoiceCall), language.get())


def _follow(table: Table, follow: bool | None) -> None:
    if follow is False:
        table.live.follower = None
    elif follow and table.game and table.live.follower is None:
        table.live.follower = LiveGame(games(), table.game)


def _device(asked: FromDevice) -> str:
    return asked.device[:LONGEST_NAME]
