"""The live page, and the routes through which cameras and screens share a table."""

from dataclasses import dataclass
from http import HTTPStatus

import cv2
import numpy as np
from flask import abort, redirect, render_template, url_for
from werkzeug import Response

from vision import Advice, Doubt, Layout, Photo, SeenSet, SeenTile
from webui.referee.game.views import usable_options
from webui.referee.live_table import LiveTable, Seen
from webui.referee.options import box_from, rules_from
from webui.referee.pictures import area_in, masked
from webui.referee.priority import Priority
from webui.referee.readings import judge_layout, open_photo, preview_json, reading_json
from webui.referee.seen import Row, sight_from
from webui.referee.verdicts import Json
from webui.schema.fields import Fields, optional, required
from webui.server.guards import from_network
from webui.server.web import (
    Feature,
    Tab,
    feature_blueprint,
    form_fields,
    games,
    json_fields,
    live_tables,
    readers,
    uploaded,
)
from webui.storage.games.records import Area
from webui.words.i18n import _
from webui.words.problems import Problem

blueprint = feature_blueprint("live")
FEATURE = Feature(blueprint, Tab("live.page", "live", lambda: _("Live")))

#: Pixels along a frame's longer side: those of a 4K camera.
LONGEST_FRAME = 4096
#: What other screens get of a frame: enough to see the game by, and quick over Wi-Fi.
MIRROR_SIDE, MIRROR_QUALITY = 1280, 75
LONGEST_NAME = 64


@dataclass(frozen=True, slots=True)
class _Table:
    """What a request is about. A game brings its own rules and play area."""

    live: LiveTable
    page: str | None
    options: Fields
    area: Area | None = None


@blueprint.get("/live")
def page() -> str:
    return render_template("live/page.html")


@blueprint.get("/camera")
def camera() -> Response:
    """Makes this device the camera of whatever the computer shows."""
    return redirect(f"{_shown() or url_for('live.page')}?camera", HTTPStatus.SEE_OTHER)


@blueprint.get("/watched")
def watched() -> Response:
    """The way back to the table after pairing a phone."""
    return redirect(_shown() or url_for("live.page"), HTTPStatus.SEE_OTHER)


@blueprint.post("/api/live/<name>")
@blueprint.post("/api/games/<game_id>/live")
def call_in(**which: str) -> Json:
    fields = json_fields()
    table, device = _table(fields, **which), _device(fields)
    if optional(fields, "filming", bool):
        table.live.films(device, claim=bool(optional(fields, "claim", bool)))
    else:
        table.live.stops(device)
    if optional(fields, "paused", bool):
        table.live.pause()
    if table.page and optional(fields, "in_view", bool) and not from_network():
        live_tables().note_shown(table.page)
    return _state(table, device)


@blueprint.post("/api/live/<name>/frames")
@blueprint.post("/api/games/<game_id>/live/frames")
def take_frame(**which: str) -> Json:
    fields = form_fields()
    table, device = _table(fields, **which), _device(fields)
    inks, box = rules_from(table.options).inks, box_from(table.options)

    def read(photo: Photo, priority: Priority) -> Layout:
        with readers().borrow(priority) as reader:
            return reader.read(photo, inks=inks, box=box, area=area_in(photo, table.area))

    if table.live.films(device):
        settings = (inks, table.options.get("tiles"))
        table.live.see(lambda: masked(_frame(), table.area), read, table.area, settings)
    return _state(table, device)


@blueprint.get("/api/live/<name>/frame")
@blueprint.get("/api/games/<game_id>/live/frame")
def mirror(**which: str) -> Response:
    table = _table({}, **which)
    # The play area may have shrunk since the frame came.
    pixels = masked((table.live.seen or abort(404)).photo, table.area).pixels
    if (scale := MIRROR_SIDE / max(pixels.shape)) < 1:
        size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
        pixels = cv2.resize(pixels, size).astype("uint8", copy=False)
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, MIRROR_QUALITY])[1]
    return Response(jpeg.tobytes(), mimetype="image/jpeg")


@blueprint.post("/api/live/<name>/look")
@blueprint.post("/api/games/<game_id>/live/look")
def look(**which: str) -> Json:
    fields = json_fields()
    table = _table(fields, **which)
    rules_from(table.options)  # refused now, not after the wait
    seen = table.live.look(anyway=bool(optional(fields, "anyway", bool)))
    return (_reading(seen, table) or {}) | {"preview": preview_json(seen.photo)}


@blueprint.post("/api/live/<name>/corrections")
@blueprint.post("/api/games/<game_id>/live/corrections")
def correct(**which: str) -> Json:
    fields = json_fields()
    table, device = _table(fields, **which), _device(fields)
    rules_from(table.options)  # refused before anything changes
    rows = sight_from({"sets": required(fields, "sets", list)}).rows
    table.live.correct(required(fields, "version", str), list(map(_seen_set, rows)))
    return _state(table, device)


def _table(fields: Fields, name: str = "", game_id: str | None = None) -> _Table:
    if game_id is not None:
        record = games().load(game_id)
        address = url_for("game.page", game_id=record.id)
        return _Table(live_tables().get(address), address, usable_options(record), record.area)
    if len(name) > LONGEST_NAME:
        abort(404)
    return _Table(
        live_tables().get(name), url_for("live.page") if name == "table" else None, fields
    )


def _shown() -> str | None:
    """The page that the computer shows, unless that is a game that has been deleted."""
    address = live_tables().shown
    if address and address != url_for("live.page"):
        try:
            games().load(address.rpartition("/")[2])
        except Problem:
            return None
    return address


def _device(fields: Fields) -> str:
    return required(fields, "device", str)[:LONGEST_NAME]


def _frame() -> Photo:
    file, name = uploaded()
    # Frames are decoded without waiting their turn, and only a JPEG is sure to be cheap.
    is_jpeg = file.read(2) == b"\xff\xd8"
    file.seek(0)
    photo = open_photo(file, name) if is_jpeg else None
    if photo is None or max(photo.width, photo.height) > LONGEST_FRAME:
        message = _("A frame must be a JPEG of at most {limit} pixels a side.", limit=LONGEST_FRAME)
        raise Problem("bad_frame", message)
    return photo


def _seen_set(row: Row) -> SeenSet:
    for outline in filter(None, (spot.outline for spot in row.spots)):
        corners = np.array(outline, np.float32)
        if len(corners) != 4 or not 1 <= cv2.contourArea(corners) <= LONGEST_FRAME**2:
            raise Problem("bad_field", _("An outline is a list of corners, each an x and a y."))
    tiles = (SeenTile(s.tile, s.sure, s.outline or (), s.alternatives) for s in row.spots)
    doubt = next((doubt for doubt in Doubt if doubt == row.doubt), Doubt.HIDDEN)
    return SeenSet(tuple(tiles), doubt if row.doubt else None)


def _state(table: _Table, device: str) -> Json:
    live, seen = table.live, table.live.seen
    camera = live.camera
    return {
        "camera": camera and ("mine" if camera == device else "other"),
        "activity": "paused" if live.paused else seen and seen.sight.activity,
        "send": live.wants_frames and not live.paused,
        "frame": seen and f"{seen.received:.3f}",
        "reading": seen and _reading(seen, table),
        "tips": _tips(seen) if seen else [],
        "shown": _shown() if from_network() else None,
    }


def _tips(seen: Seen) -> list[str]:
    sentences = {
        Advice.CLOSER: _("Move the camera closer."),
        Advice.HIGHER: _("Stand the camera higher, so that it looks down."),
        Advice.MORE_LIGHT: _("More light would help."),
        Advice.NO_COLOUR: _("This camera shows no colours."),
    }
    return [sentences[advice] for advice in seen.sight.advice]


def _reading(seen: Seen, table: _Table) -> Json | None:
    if (layout := seen.sight.layout) is None:
        return None
    rules = rules_from(table.options)
    reading = reading_json(layout, judge_layout(layout, rules), rules)
    reading["advice_messages"] = _tips(seen)  # those for a photo would doubt the watcher
    for row in reading["sets"]:
        row["tiles"] = [tile | {"outline": tile["outline"] or None} for tile in row["tiles"]]
    return {"version": seen.table, "width": seen.photo.width, "height": seen.photo.height} | reading
