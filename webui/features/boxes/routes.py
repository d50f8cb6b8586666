"""The page that learns a box, and the routes for boxes, corrections and misreading reports.

A box's name travels as a field, never in the path, where `/` and `..` would mean something else.
"""

from base64 import b64encode
from dataclasses import asdict
from datetime import datetime
from http import HTTPStatus
from io import BytesIO

from flask import Response, render_template, request, send_file

from webui.referee.boxes.corrections import add_correction, forget_corrections
from webui.referee.boxes.learning import learn_and_store
from webui.referee.boxes.marks import mark_from
from webui.referee.boxes.reports import report_zip
from webui.referee.readings import open_photo
from webui.referee.verdicts import Json
from webui.schema.fields import Fields, parse_fields, required
from webui.server.web import Feature, feature_blueprint, readers, uploaded
from webui.storage.boxes import MAX_NAME, Label, checked_name, shelf
from webui.words.problems import Problem

blueprint = feature_blueprint("boxes")
FEATURE = Feature(blueprint)


@blueprint.get("/tiles")
def page() -> str:
    return render_template("boxes/page.html", max_name=MAX_NAME)


@blueprint.get("/api/boxes")
def boxes() -> Json:
    return {"boxes": [_box_json(label) for label in shelf.get().labels()]}


@blueprint.post("/api/boxes")
def learn() -> tuple[Json, int]:
    name, upload = _name(), uploaded()
    with readers().borrow() as reader:
        return learn_and_store(reader, open_photo(*upload), name), HTTPStatus.CREATED


@blueprint.delete("/api/boxes")
def delete() -> Json:
    shelf.get().delete(_name())
    return boxes()


@blueprint.post("/api/boxes/corrections")
def correct() -> tuple[Json, int]:
    name, upload, said = _name(), uploaded(), _labels()
    with readers().borrow() as reader:
        photo = open_photo(*upload)
        added = add_correction(reader, name, photo, mark_from(said, photo))
    return {"id": added}, HTTPStatus.CREATED


@blueprint.delete("/api/boxes/corrections")
def forget() -> Json:
    forget_corrections(_name(), request.values.get("id"))
    return boxes()


@blueprint.post("/api/reports")
def report() -> Response:
    upload, said = uploaded(), _labels()
    with readers().borrow():  # for its turn: only so many decoded photos fit in memory
        archive = report_zip(open_photo(*upload), said)
    name = f"rummy-misreading-{datetime.now():%Y%m%d-%H%M%S}.zip"
    return send_file(BytesIO(archive), "application/zip", as_attachment=True, download_name=name)


def _name() -> str:
    return checked_name(required(request.values, "name", str))


def _labels() -> Fields:
    return parse_fields(required(request.values, "labels", str).encode())


def _box_json(label: Label) -> Json:
    try:
        box = shelf.get().box(label.name)
    except Problem as problem:
        return {**asdict(label), **problem.as_json()}
    pictures = {
        str(example.tile): f"data:image/jpeg;base64,{b64encode(example.jpeg).decode()}"
        for example in box.examples
    }
    return {**asdict(label), "corrections": len(box.corrections), "pictures": pictures}
