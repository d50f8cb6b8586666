"""The first page, and the routes that read a photo and judge a table."""

from importlib.resources import files
from pathlib import Path
from time import perf_counter

from flask import Response, abort, render_template, send_file

from webui.referee.corrections import check_sets
from webui.referee.options import box_from, rules_from
from webui.referee.readings import open_photo, photo_reading, preview_json
from webui.referee.verdicts import Json, check
from webui.server.web import (
    Feature,
    Tab,
    feature_blueprint,
    form_fields,
    json_fields,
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
def read() -> Json:
    fields = form_fields()
    rules = rules_from(fields)
    file, name = uploaded()
    started = perf_counter()
    # Decoding takes more memory than reading, so it waits its turn too.
    with readers().borrow() as reader:
        photo = open_photo(file, name)
        layout = reader.read(photo, inks=rules.inks, box=box_from(fields), ocr=True)
    reading = photo_reading(photo, layout, rules, name, started)
    if fields.get("preview") == "true":
        reading["preview"] = preview_json(photo)
    return reading


@blueprint.post("/api/check")
def check_table() -> Json:
    fields = json_fields()
    return check(fields) if fields.get("sets") is None else check_sets(fields)


def _samples() -> dict[str, Path]:
    folder = Path(str(files("sample_images")))
    return {path.name: path for path in sorted(folder.glob("*.jpg"))}
