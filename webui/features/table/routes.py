"""The first page, and the routes that read a photo and judge a table."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from time import perf_counter

from flask import Response, abort, render_template, send_file

from webui.referee.options import box_of, rules_of
from webui.referee.readings import open_photo, photo_reading, preview_of
from webui.referee.verdicts import check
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
FEATURE = Feature(blueprint, Tab("table.page", "magnifier", lambda: _("Check")))


@blueprint.get("/")
def page() -> str:
    return render_template("table/page.html", samples=list(_samples()))


@blueprint.get("/samples/<name>")
def sample(name: str) -> Response:
    return send_file(_samples().get(name) or abort(404))


@blueprint.post("/api/read")
def read() -> PhotoReading:
    asked = form_body(ReadRequest)
    rules = rules_of(asked)
    file, name = uploaded()
    started = perf_counter()
    # Decoding takes more memory than reading, so it waits its turn too.
    with readers().borrow() as reader:
        photo = open_photo(file, name)
        layout = reader.read(photo, inks=rules.inks, box=box_of(asked), ocr=True)
    reading = photo_reading(photo, layout, rules, name, started)
    return replace(reading, preview=preview_of(photo)) if asked.preview == "true" else reading


@blueprint.post("/api/check")
def check_table() -> Judgement:
    return check(json_body(CheckRequest))


def _samples() -> dict[str, Path]:
    folder = Path(str(files("sample_images")))
    return {path.name: path for path in sorted(folder.glob("*.jpg"))}
