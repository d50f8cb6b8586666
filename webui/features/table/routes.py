"""The Check screen, and the routes that read a photo and judge a table."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from flask import Response, abort, render_template, send_file

from webui.referee.tables.photos import read_photo
from webui.referee.tables.readings import open_photo, preview_of
from webui.referee.tables.verdicts import check
from webui.schema.readings import PhotoReading, ReadRequest
from webui.schema.verdicts import CheckRequest, Judgement
from webui.server.web import (
    Feature,
    Tab,
    feature_blueprint,
    form_body,
    json_body,
    readers,
    uploaded,
)
from webui.words.i18n import _

blueprint = feature_blueprint("table")
FEATURE = Feature(blueprint, Tab("table.page", "camera", lambda: _("Check")))


@blueprint.get("/check")
@blueprint.get("/live", endpoint="live")
def page() -> str:
    """At `/live`, it opens with its live view."""
    return render_template("table/page.html", samples=list(_samples()))


@blueprint.get("/samples/<name>")
def sample(name: str) -> Response:
    return send_file(_samples().get(name) or abort(404))


@blueprint.post("/api/read")
def read() -> PhotoReading:
    asked = form_body(ReadRequest)
    file, name = uploaded()
    # Decoding takes more memory than reading, so it waits its turn too.
    with readers().borrow() as reader:
        photo, _layout, reading = read_photo(
            reader, lambda: open_photo(file, name), name, asked, ocr=True, racks=asked.racks
        )
    return replace(reading, preview=preview_of(photo)) if asked.preview == "true" else reading


@blueprint.post("/api/check")
def check_table() -> Judgement:
    return check(json_body(CheckRequest))


def _samples() -> dict[str, Path]:
    folder = Path(str(files("sample_images")))
    return {path.name: path for path in sorted(folder.glob("*.jpg"))}
