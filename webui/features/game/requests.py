"""What the game's routes take from a request."""

from typing import TypeVar

from flask import request

from vision import Photo
from webui.referee.tables.priority import Priority
from webui.referee.tables.readings import open_photo
from webui.schema.model import Model
from webui.schema.parsing import missing, parse, parse_fields
from webui.server.web import games, json_body, readers, uploaded
from webui.storage.games.records import Record
from webui.words.problems import stale

_M = TypeVar("_M", bound=Model)


def change_body(model: type[_M]) -> _M:
    """A change's JSON: the body, or the form field `json` when a photo comes with it."""
    if request.mimetype != "multipart/form-data":
        return json_body(model)
    if "json" not in request.form:
        raise missing("json")
    return parse(model, parse_fields(request.form["json"].encode()))


def load_for_change(game_id: str, model: type[_M]) -> tuple[Record, _M]:
    """The game and what is asked of it, unless that is meant for another `revision`."""
    record, asked = games().load(game_id), change_body(model)
    if getattr(asked, "revision", None) not in (None, record.revision):
        raise stale()
    return record, asked


def upload() -> Photo | None:
    if "photo" not in request.files:
        return None
    # Decoding takes much memory, so it waits its turn as a reading does.
    with readers().borrow(Priority.TURN):
        return open_photo(*uploaded())
