"""The routes that read a photo's play area. None keeps the photo."""

from dataclasses import replace

from webui.referee.game.views import usable_options
from webui.referee.tables.photos import read_photo
from webui.referee.tables.pictures import masked
from webui.referee.tables.priority import Priority
from webui.referee.tables.readings import open_photo, preview_of
from webui.schema.games import AreaForm
from webui.schema.readings import PhotoReading, Preview
from webui.schema.tables import Options
from webui.server.web import Routes, form_body, games, readers, uploaded
from webui.storage.games.records import Area

blueprint = Routes("photos", __name__)


@blueprint.post("/api/games/<game_id>/read")
def read(game_id: str) -> PhotoReading:
    record = games().load(game_id)
    return _read_area(usable_options(record), record.area)


@blueprint.post("/api/area/read")
def read_before_game() -> PhotoReading:
    asked = form_body(AreaForm)
    return _read_area(asked, asked.area)


@blueprint.post("/api/area/preview")
def preview() -> Preview:
    """A photo to mark the play area on. It is neither read nor kept."""
    with readers().borrow():
        return preview_of(open_photo(*uploaded()))


def _read_area(options: Options, area: Area | None) -> PhotoReading:
    file, name = uploaded()
    with readers().borrow(Priority.TURN) as reader:
        read = read_photo(reader, lambda: open_photo(file, name), name, options, area=area)
        return replace(read.reading, preview=preview_of(masked(read.photo, area)))
