"""The routes through which cameras and screens share a table."""

from dataclasses import dataclass, replace
from http import HTTPStatus
from io import BytesIO
from urllib.parse import quote

from flask import abort, redirect, request, send_file, url_for
from werkzeug import Response

from vision import Advice, Layout, Photo
from webui.referee.following.live import LiveGame
from webui.referee.following.saving import saved_file
from webui.referee.game.views import game_answer, usable_options
from webui.referee.live.frames import mirror_jpeg, open_frame, refuse_odd_outlines
from webui.referee.live.live_table import LiveTable, Seen
from webui.referee.live.rewind import moment
from webui.referee.settings.options import box_of, rules_of
from webui.referee.tables.pictures import masked
from webui.referee.tables.priority import Priority
from webui.referee.tables.readings import layout_of, preview_of, reading_of
from webui.schema.games import GameState
from webui.schema.live import (
    CallIn,
    FrameForm,
    FromDevice,
    LiveCorrection,
    LiveReading,
    LiveState,
    LookRequest,
    RackAnswer,
    RackCounts,
)
from webui.schema.readings import Preview
from webui.schema.rewind import Moment, RewindRequest
from webui.schema.tables import GivenTable, Options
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
from webui.storage.games.records import Area, Record
from webui.words.i18n import _
from webui.words.problems import Problem, stale

blueprint = feature_blueprint("live")
FEATURE = Feature(blueprint)

LONGEST_NAME = 64


@dataclass(frozen=True, slots=True)
class _Table:
    """What a request is about. A game brings its own rules and play area."""

    live: LiveTable
    page: str | None
    options: Options
    area: Area | None = None
    game: Record | None = None
    #: A lesson's table holds a hand of tiles face up, so nothing of it is kept.
    remembered: bool = True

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


@blueprint.post("/api/live/<name>")
@blueprint.post("/api/games/<game_id>/live")
def call_in(**which: str) -> LiveState:
    asked = json_body(CallIn)
    table, device = _table(asked, **which), _device(asked)
    _follow(table, asked.follow)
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
    return _state(table, device)


@blueprint.post("/api/live/<name>/frames")
@blueprint.post("/api/games/<game_id>/live/frames")
def take_frame(**which: str) -> LiveState:
    asked = form_body(FrameForm)
    table, device = _table(asked, **which), _device(asked)
    table = replace(table, area=asked.area or table.area)
    inks, box = rules_of(table.options).inks, box_of(table.options)

    def read(photo: Photo, priority: Priority) -> Layout:
        with readers().borrow(priority) as reader:
            return reader.read(photo, inks=inks, box=box)

    _follow(table, None if asked.follow is None else asked.follow == "true")
    if table.live.films(device):
        table.live.see(
            lambda: masked(open_frame(*uploaded()), table.area),
            read,
            table.area,
            table.settings,
            remember=table.remembered,
        )
    return _state(table, device)


@blueprint.get("/api/live/<name>/frame")
@blueprint.get("/api/games/<game_id>/live/frame")
def mirror(**which: str) -> Response:
    table = _table(Options(), **which)
    # The play area may have shrunk since the frame came.
    frame = masked((table.live.seen or abort(404)).photo, table.area)
    return Response(mirror_jpeg(frame), mimetype="image/jpeg")


@blueprint.post("/api/live/<name>/look")
@blueprint.post("/api/games/<game_id>/live/look")
def look(**which: str) -> LiveReading:
    asked = json_body(LookRequest)
    table = _table(asked, **which)
    rules_of(table.options)  # refused now, not after the wait
    seen = table.live.look(anyway=asked.anyway)
    return _reading(seen, seen.sight.layout or Layout(()), table, preview_of(seen.photo))


@blueprint.post("/api/live/<name>/corrections")
@blueprint.post("/api/games/<game_id>/live/corrections")
def correct(**which: str) -> LiveState:
    asked = json_body(LiveCorrection)
    table, device = _table(asked, **which), _device(asked)
    rules_of(table.options)  # refused before anything changes
    sets = layout_of(GivenTable(sets=asked.sets)).sets
    refuse_odd_outlines(sets)
    table.live.correct(asked.version, sets)
    return _state(table, device)


@blueprint.post("/api/live/<name>/racks")
@blueprint.post("/api/games/<game_id>/live/racks")
def tell_rack(**which: str) -> tuple[str, int]:
    said = json_body(RackAnswer)
    _table(Options(), **which).live.tell_rack(said.id, said.is_rack)
    return "", HTTPStatus.NO_CONTENT


@blueprint.post("/api/live/<name>/rewind")
@blueprint.post("/api/games/<game_id>/live/rewind")
def rewind(**which: str) -> Moment:
    asked = json_body(RewindRequest)
    table = _table(asked, **which)
    rests, rules = table.live.rests, rules_of(table.options)
    return moment(rests, rules, asked.number, f"{quote(request.path)}/{{}}".format, table.game)


@blueprint.get("/api/live/<name>/rewind/<int:picture>")
@blueprint.get("/api/games/<game_id>/live/rewind/<int:picture>")
def rewound_picture(picture: int, **which: str) -> Response:
    shots = (rest.snapshot for rest in _table(Options(), **which).live.rests)
    shot = next((one for one in shots if one.picture.id == picture), None) or abort(404)
    return Response(shot.jpeg, mimetype="image/jpeg")


@blueprint.post("/api/games/<game_id>/live/counts")
def count(game_id: str) -> GameState:
    said = json_body(RackCounts)
    if not isinstance(game := _table(Options(), game_id=game_id).live.follower, LiveGame):
        raise stale()
    return game_answer(game.count(said.counts, said.to_play))


@blueprint.get("/api/games/<game_id>/live/recording")
def recording(game_id: str) -> Response:
    record = games().load(game_id)
    file = BytesIO(saved_file(games(), record))
    return send_file(file, as_attachment=True, download_name=f"rummy-game-{record.id}.zip")


def _table(options: Options, name: str = "", game_id: str | None = None) -> _Table:
    if game_id is not None:
        record = games().load(game_id)
        address = url_for("game.page", game_id=record.id)
        return _Table(
            live_tables().get(address), address, usable_options(record), record.area, record
        )
    if len(name) > LONGEST_NAME:
        abort(404)
    page = url_for("table.live") if name == "table" else None
    return _Table(live_tables().get(name), page, options, remembered=not name.startswith("learn-"))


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


def _state(table: _Table, device: str) -> LiveState:
    live, seen = table.live, table.live.seen
    camera, layout = live.camera, seen.sight.layout if seen else None
    has_other_box = camera == device and live.settings != table.settings
    return LiveState(
        camera=None if camera is None else "mine" if camera == device else "other",
        activity="paused" if live.paused else seen.sight.activity if seen else None,
        send=(live.wants_frames or has_other_box) and not live.paused,
        frame=f"{seen.received:.3f}" if seen else None,
        reading=_reading(seen, layout, table) if seen and layout else None,
        tips=_tips(seen) if seen else (),
        shown=_shown() if from_network() else None,
        racks=seen.racks if seen else (),
        size=(seen.photo.width, seen.photo.height) if seen and seen.racks else None,
        resumed=live.resumed,
        following=game.state(seen) if isinstance(game := live.follower, LiveGame) else None,
    )


def _tips(seen: Seen) -> tuple[str, ...]:
    sentences = {
        Advice.CLOSER: _("Move the camera closer."),
        Advice.HIGHER: _("Stand the camera higher, so that it looks down."),
        Advice.GLARE: _("A lamp is dazzling me. Move the lamp or the camera a little."),
        Advice.NEW_BOX: _("These tiles are new to me. Choose “Learn my tiles”."),
        Advice.MORE_LIGHT: _("More light would help."),
        Advice.NO_COLOUR: _("This camera shows no colours."),
    }
    return tuple(sentences[advice] for advice in seen.sight.advice)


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
