"""The game's pages and routes."""

import json
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from time import perf_counter

from flask import Response, abort, render_template, request

from engine import PRESETS, Rules, judge_turn
from vision import Photo
from webui.referee.game import turns, views
from webui.referee.game.setups import MAX_NAME, PICTURES, setup_after, setup_from
from webui.referee.options import box_from, rules_from
from webui.referee.pictures import area_from, area_in, masked
from webui.referee.priority import Priority
from webui.referee.readings import open_photo, photo_reading, preview_of
from webui.referee.seen import has_sight, sight_from, snapshot_from
from webui.referee.verdicts import Json
from webui.schema.fields import Fields, optional, parse_fields, required, table_from
from webui.schema.readings import PhotoReading, Preview
from webui.server.web import (
    Feature,
    Tab,
    feature_blueprint,
    form_fields,
    games,
    json_fields,
    readers,
    uploaded,
)
from webui.storage.games.records import Area
from webui.words.i18n import _

blueprint = feature_blueprint("game")
FEATURE = Feature(blueprint, Tab("game.lobby", "players", lambda: _("Play")))

#: The list of games is for carrying on, not an archive. Older ones show as newer ones are deleted.
GAMES_LISTED = 50


@blueprint.get("/games")
def lobby() -> str:
    boxes = {
        rules.name: {"hand": rules.hand, "most": rules.max_players, "tiles": len(rules.box)}
        for rules in map(Rules.preset, PRESETS)
    }
    facts = {"boxes": boxes, "pictures": PICTURES, "longestName": MAX_NAME}
    return render_template("game/lobby.html", facts=facts)


@blueprint.get("/games/<game_id>")
def page(game_id: str) -> str:
    record = games().load(game_id)
    setup = record.setup.settings
    facts = {"hand": 0 if setup.under_way else setup.rules.hand, "box": len(setup.rules.box)}
    return render_template("game/page.html", game=views.game_json(record), facts=facts)


@blueprint.get("/allowed")
def allowed() -> str:
    return render_template("game/allowed.html")


@blueprint.post("/api/games")
def create() -> tuple[Json, int]:
    fields = change_fields()
    sight = sight_from(fields) if has_sight(fields) else None
    setup, area = setup_from(fields, sight), area_from(fields)
    picture = snapshot_from(_upload, fields, sight, sight.table, area) if sight else None
    return {"id": games().create(setup, area, picture).id}, HTTPStatus.CREATED


@blueprint.get("/api/games")
def latest() -> Json:
    listed = games().latest(GAMES_LISTED)
    return {"games": [views.game_json(one) | {"changed": round(when)} for one, when in listed]}


@blueprint.get("/api/games/<game_id>")
def show(game_id: str) -> Json:
    return views.game_json(games().load(game_id))


@blueprint.delete("/api/games/<game_id>")
def delete(game_id: str) -> tuple[str, int]:
    games().delete(game_id)
    return "", HTTPStatus.NO_CONTENT


@blueprint.post("/api/games/<game_id>/turns")
def take_turn(game_id: str) -> Json:
    fields = change_fields()
    return turns.take_turn(
        games(), _upload, turns.load_for_change(games(), game_id, fields), fields
    )


@blueprint.post("/api/games/<game_id>/undo")
def undo(game_id: str) -> Json:
    fields = json_fields()
    return views.game_json(
        turns.undo(games(), turns.load_for_change(games(), game_id, fields), fields)
    )


@blueprint.post("/api/games/<game_id>/corrections")
def correct(game_id: str) -> Json:
    fields = change_fields()
    return views.game_json(
        turns.correct(games(), _upload, turns.load_for_change(games(), game_id, fields), fields)
    )


@blueprint.post("/api/games/<game_id>/again")
def play_again(game_id: str) -> Json:
    record = games().load(game_id)
    return {"id": games().sequel(record, setup_after(record.setup))}


@blueprint.post("/api/games/<game_id>/area")
def mark_area(game_id: str) -> Json:
    fields = json_fields()
    record = turns.load_for_change(games(), game_id, fields)
    return views.game_json(games().save(replace(record, area=area_from(fields))))


@blueprint.get("/api/games/<game_id>/table")
def table(game_id: str) -> Json:
    record = games().load(game_id)
    return views.side_json(games(), record, len(record.entries))


@blueprint.get("/api/games/<game_id>/history")
def history(game_id: str) -> Json:
    record = games().load(game_id)
    numbers = range(1, len(record.entries) + 1)
    entries = [views.entry_json(record, number) for number in numbers]
    return {"revision": record.revision, "history": entries}


@blueprint.get("/api/games/<game_id>/history/<int:number>")
def dispute(game_id: str, number: int) -> Json:
    record = games().load(game_id)
    if not 1 <= number <= len(record.entries):
        abort(404)
    return views.dispute_json(games(), record, number)


@blueprint.get("/api/games/<game_id>/pictures/<int(max=9007199254740991):picture_id>")
def picture(game_id: str, picture_id: int) -> Response:
    return Response(games().jpeg(game_id, picture_id) or abort(404), mimetype="image/jpeg")


@blueprint.post("/api/games/<game_id>/read")
def read(game_id: str) -> PhotoReading:
    record = games().load(game_id)
    return _read_area(views.usable_options(record), record.area)


@blueprint.post("/api/area/read")
def read_before_game() -> PhotoReading:
    fields = dict(form_fields())
    with suppress(ValueError, RecursionError):
        fields["area"] = json.loads(str(fields.get("area", "null")))
    return _read_area(fields, area_from(fields))


@blueprint.post("/api/area/preview")
def preview() -> Preview:
    """A photo to mark the play area on. It is neither read nor kept."""
    with readers().borrow():
        return preview_of(open_photo(*uploaded()))


@blueprint.post("/api/compare")
def compare() -> Json:
    fields = json_fields()
    rules, before, sight = rules_from(fields), table_from(fields, "before"), sight_from(fields)
    opened = optional(fields, "opened", bool) is not False
    sight = sight.recognising(before)
    verdict = judge_turn(before, sight.table, rules, opened=opened, unsure=sight.unsure)
    return views.turn_json(before, sight, verdict, rules)


def _read_area(options: Fields, area: Area | None) -> PhotoReading:
    rules, (file, name), started = rules_from(options), uploaded(), perf_counter()
    with readers().borrow(Priority.TURN) as reader:
        photo = open_photo(file, name)
        box = box_from(options)
        layout = reader.read(photo, inks=rules.inks, area=area_in(photo, area), box=box)
        shown = preview_of(masked(photo, area))
    return replace(photo_reading(photo, layout, rules, name, started), preview=shown)


def change_fields() -> Fields:
    """A change's JSON: the body, or the form field `json` when a photo comes with it."""
    if request.mimetype == "multipart/form-data":
        return parse_fields(required(request.form, "json", str).encode())
    return json_fields()


def _upload() -> Photo | None:
    if "photo" not in request.files:
        return None
    # Decoding takes much memory, so it waits its turn as a reading does.
    with readers().borrow(Priority.TURN):
        return open_photo(*uploaded())
