"""The routes through which cameras and screens share a table."""

from dataclasses import dataclass, replace
from http import HTTPStatus
from io import BytesIO
from urllib.parse import quote

from flask import abort, current_app, redirect, request, send_file, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter

from vision import Layout, Photo
from webui.referee.following.live import LiveGame
from webui.referee.following.saving import saved_file
from webui.referee.game.views import game_answer, usable_options
from webui.referee.hosting.coach import checks, tip
from webui.referee.hosting.deal import Deal
from webui.referee.hosting.seats import places, swapped
from webui.referee.live.frames import mirror_jpeg, open_frame, refuse_odd_outlines
from webui.referee.live.live_table import LiveTable, Seen
from webui.referee.live.rewind import moment
from webui.referee.settings.options import box_of, rules_of
from webui.referee.settings.voices import Voices
from webui.referee.tables.pictures import masked
from webui.referee.tables.priority import Priority
from webui.referee.tables.readings import layout_of, preview_of, reading_of
from webui.schema.games import GameState
from webui.schema.live import (
    CallIn,
    DealRequest,
    FrameForm,
    FromDevice,
    LiveCorrection,
    LiveReading,
    LiveState,
    LookRequest,
    RackAnswer,
    RackCounts,
    SeatSwap,
)
from webui.schema.readings import Preview
from webui.schema.rewind import Moment, RewindRequest
from webui.schema.tables import GivenTable, Options
from webui.schema.voices import VoiceAnswer, VoiceCall
from webui.server.guards import from_network
from webui.server.web import (
    Feature,
    announces,
    changes,
    feature_blueprint,
    form_body,
    games,
    json_body,
    live_tables,
    readers,
    uploaded,
)
from webui.storage.games.records import Area, Record
from webui.words.i18n import language
from webui.words.problems import Problem, stale


class _Where(BaseConverter):
    """The middle of a live table's address: it has a name of its own, or is a game's."""

    regex = "live/[^/]+|games/[^/]+/live"
    part_isolating = False


blueprint = feature_blueprint("live")
blueprint.record_once(lambda setup: setup.app.url_map.converters.update(table=_Where))
announces(blueprint, "/api/games/{game_id}")
FEATURE = Feature(blueprint)

LONGEST_NAME = 64


@dataclass(frozen=True, slots=True)
class _Table:
    """What a request is about. A game brings its own rules and play area."""

    path: str
    live: LiveTable
    page: str | None
    options: Options
    area: Area | None = None
    game: Record | None = None

    @property
    def settings(self) -> object:
        """What the tiles are read against."""
        return self.options.inks or self.options.rules, self.options.tiles


@blueprint.get("/camera")
def camera() -> Response:
    """Makes this device the camera of whatever the computer shows."""
    return redirect(f"{_shown() or url_for('table.live')}?camera", HTTPStatus.SEE_OTHER)


@blueprint.get("/watched")
def watched() -> Response:
    """The way back to the table after pairing a phone."""
    return redirect(_shown() or url_for("table.live"), HTTPStatus.SEE_OTHER)


@blueprint.post("/api/<table:where>")
def call_in(where: str) -> LiveState:
    asked = json_body(CallIn)
    table, device = _table(asked, where), _device(asked)
    before = table.live.camera, table.live.paused
    _follow(table, asked.follow)
    table.live.private |= asked.private
    if asked.filming:
        table.live.films(device, claim=asked.claim)
    else:
        table.live.stops(device)
    if asked.paused:
        table.live.pause()
    if asked.resume:
        table.live.resume()
    if table.page and asked.in_view and not from_network():
        live_tables().note_shown(table.page)
    return (_state if before == (table.live.camera, table.live.paused) else _told)(table, device)


@blueprint.post("/api/<table:where>/frames")
def take_frame(where: str) -> LiveState:
    asked = form_body(FrameForm)
    table, device = _table(asked, where), _device(asked)
    table = replace(table, area=asked.area or table.area)
    inks, box = rules_of(table.options).inks, box_of(table.options)

    def read(photo: Photo, priority: Priority) -> Layout:
        with readers().borrow(priority) as reader:
            return reader.read(photo, inks=inks, box=box)

    _follow(table, None if asked.follow is None else asked.follow == "true")
    if table.live.films(device):
        area = table.area
        table.live.see(lambda: masked(open_frame(*uploaded()), area), read, area, table.settings)
    return _told(table, device)


@blueprint.get("/api/<table:where>/frame")
def mirror(where: str) -> Response:
    table = _table(Options(), where)
    if table.live.private or (seen := table.live.seen) is None:
        abort(404)
    frame = masked(seen.photo, table.area)  # the play area may have shrunk since the frame came
    return Response(mirror_jpeg(frame), mimetype="image/jpeg")


@blueprint.post("/api/<table:where>/look")
def look(where: str) -> LiveReading:
    asked = json_body(LookRequest)
    table = _table(asked, where)
    rules_of(table.options)  # refused now, not after the wait
    if table.live.private and table.live.camera not in (None, asked.device):
        abort(404)
    seen = table.live.look(anyway=asked.anyway)
    return _reading(seen, seen.sight.layout or Layout(()), table, preview_of(seen.photo))


@blueprint.post("/api/<table:where>/corrections")
def correct(where: str) -> LiveState:
    asked = json_body(LiveCorrection)
    table, device = _table(asked, where), _device(asked)
    rules_of(table.options)  # refused before anything changes
    sets = layout_of(GivenTable(sets=asked.sets)).sets
    refuse_odd_outlines(sets)
    table.live.correct(asked.version, sets)
    return _told(table, device)


@blueprint.post("/api/<table:where>/racks")
def tell_rack(where: str) -> tuple[str, int]:
    said = json_body(RackAnswer)
    _table(Options(), where).live.tell_rack(said.id, said.is_rack)
    return "", HTTPStatus.NO_CONTENT


@blueprint.post("/api/<table:where>/rewind")
def rewind(where: str) -> Moment:
    asked = json_body(RewindRequest)
    table = _table(asked, where)
    rests, rules = table.live.rests, rules_of(table.options)
    return moment(rests, rules, asked.number, f"{quote(request.path)}/{{}}".format, table.game)


@blueprint.get("/api/<table:where>/rewind/<int:picture>")
def rewound_picture(picture: int, where: str) -> Response:
    shots = (rest.snapshot for rest in _table(Options(), where).live.rests)
    shot = next((one for one in shots if one.picture.id == picture), None) or abort(404)
    return Response(shot.jpeg, mimetype="image/jpeg")


@blueprint.post("/api/voices/<room>")
def share_voice(room: str) -> VoiceAnswer:
    voices: Voices = current_app.extensions["voices"]
    return voices.call(room, json_body(VoiceCall), language.get())


@blueprint.post("/api/games/<game_id>/live/counts")
def count(game_id: str) -> GameState:
    said = json_body(RackCounts)
    if not isinstance(game := _table(Options(), f"games/{game_id}/live").live.follower, LiveGame):
        raise stale()
    return game_answer(game.count(said.counts, said.to_play))


@blueprint.post("/api/games/<game_id>/live/deal")
def lead_deal(game_id: str) -> LiveState:
    said, table = json_body(DealRequest), _table(Options(), f"games/{game_id}/live")
    deal = table.live.deal or Deal(choose_box=False)
    deal.tell(games(), games().load(game_id), said.step, said.rules, said.starter)
    table.live.deal = deal
    return _told(table, "")


@blueprint.post("/api/games/<game_id>/live/seats")
def swap_seats(game_id: str) -> GameState:
    said = json_body(SeatSwap)
    return game_answer(games().save(swapped(games().load(game_id), said.seat, said.other)))


@blueprint.get("/api/games/<game_id>/live/recording")
def recording(game_id: str) -> Response:
    record = games().load(game_id)
    file = BytesIO(saved_file(games(), record))
    return send_file(file, as_attachment=True, download_name=f"rummy-game-{record.id}.zip")


def _table(options: Options, where: str) -> _Table:
    kind, name, *_rest = where.split("/")
    if kind == "games":
        record = games().load(name)
        page = url_for("game.page", game_id=record.id)
        live = live_tables().get(page)
        table = _Table(f"/api/{where}", live, page, usable_options(record), record.area, record)
    elif len(name) > LONGEST_NAME:
        abort(404)
    else:
        shared = url_for("table.live") if name == "table" else None
        table = _Table(f"/api/{where}", live_tables().get(name), shared, options)
    if changes().is_watched(f"{table.path}/pause"):
        table.live.pause()
    return table


def _follow(table: _Table, follow: bool | None) -> None:
    if follow is False:
        table.live.follower = None
    elif follow and table.game and table.live.follower is None:
        table.live.follower = LiveGame(games(), table.game)


def _shown() -> str | None:
    """The page that the computer shows, unless that is a game that has been deleted."""
    address = live_tables().shown
    if address and address != url_for("table.live"):
        try:
            games().load(address.rpartition("/")[2])
        except Problem:
            return None
    return address


def _device(asked: FromDevice) -> str:
    return asked.device[:LONGEST_NAME]


def _told(table: _Table, device: str) -> LiveState:
    """The state after a change, of which the table's other screens are told."""
    state = _state(table, device)
    changes().announce(table.path)
    return state


def _state(table: _Table, device: str) -> LiveState:
    live, camera = table.live, table.live.camera
    seen = None if live.private and camera != device else live.seen
    layout = seen.sight.layout if seen else None
    has_other_box = camera == device and live.settings != table.settings
    state = LiveState(
        camera=None if camera is None else "mine" if camera == device else "other",
        activity="paused" if live.paused else seen.sight.activity if seen else None,
        send=(live.wants_frames or has_other_box) and not live.paused,
        frame=f"{seen.received:.3f}" if seen and not live.private else None,
        reading=_reading(seen, layout, table) if seen and layout else None,
        tips=_tips(seen) if seen else (),
        shown=_shown() if from_network() else None,
        racks=seen.racks if seen else (),
        size=(seen.photo.width, seen.photo.height) if seen and seen.racks else None,
        resumed=live.resumed,
        coach=checks(live.layout, seen.sight.advice, live.pace) if seen else (),
    )
    return _with_game(state, table, seen) if table.game else state


def _with_game(state: LiveState, table: _Table, seen: Seen | None) -> LiveState:
    assert table.game
    game, deal = table.live.follower, table.live.deal
    followed = game.followed if isinstance(game, LiveGame) and seen else None
    return replace(
        state,
        deal=deal and deal.state(games(), games().load(table.game.id), followed),
        following=game.state(seen) if isinstance(game, LiveGame) else None,
        seats=places(followed.account, deal.arms if deal else {}) if followed else (),
    )


def _tips(seen: Seen) -> tuple[str, ...]:
    return tuple(map(tip, seen.sight.advice))


def _reading(
    seen: Seen, layout: Layout, table: _Table, preview: Preview | None = None
) -> LiveReading:
    return LiveReading.of(
        reading_of(layout, rules_of(table.options)),
        advice_messages=_tips(seen),  # those for a photo would doubt the watcher
        version=seen.table,
        width=seen.photo.width,
        height=seen.photo.height,
        preview=preview,
    )
