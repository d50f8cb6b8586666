"""The page that learns a box, and the routes for boxes, corrections and misreading reports.

A box's name travels as a field, never in the path, where `/` and `..` would mean something else.
"""

from base64 import b64encode
from dataclasses import asdict
from datetime import datetime
from http import HTTPStatus
from io import BytesIO

from flask import Response, render_template, send_file

from webui.referee.boxes.corrections import add_correction, forget_corrections
from webui.referee.boxes.learning import learn_and_store
from webui.referee.boxes.reports import report_zip
from webui.referee.tables.readings import open_photo
from webui.schema.boxes import (
    BoxList,
    BoxRequest,
    CorrectionAdded,
    CorrectionRequest,
    DamagedBox,
    ForgetRequest,
    Learned,
    ReportRequest,
    StoredBox,
)
from webui.server.web import Feature, announces, feature_blueprint, form_body, readers, uploaded
from webui.storage.boxes import MAX_NAME, Label, checked_name, shelf
from webui.words.problems import Problem

blueprint = feature_blueprint("boxes")
announces(blueprint, "/api/household")
FEATURE = Feature(blueprint)


@blueprint.get("/tiles")
def page() -> str:
    return render_template("boxes/page.html", max_name=MAX_NAME)


@blueprint.get("/api/boxes")
def boxes() -> BoxList:
    return BoxList(boxes=tuple(map(_described, shelf.get().labels())))


@blueprint.post("/api/boxes")
def learn() -> tuple[Learned, int]:
    name, upload = checked_name(form_body(BoxRequest).name), uploaded()
    with readers().borrow() as reader:
        return learn_and_store(reader, open_photo(*upload), name), HTTPStatus.CREATED


@blueprint.delete("/api/boxes")
def delete() -> BoxList:
    shelf.get().delete(checked_name(form_body(BoxRequest).name))
    return boxes()


@blueprint.post("/api/boxes/corrections")
def correct() -> tuple[CorrectionAdded, int]:
    name, upload = checked_name(form_body(BoxRequest).name), uploaded()
    with readers().borrow() as reader:
        photo, asked = open_photo(*upload), form_body(CorrectionRequest)
        added = add_correction(reader, name, photo, asked.labels, asked.confirmed)
    return added, HTTPStatus.CREATED


@blueprint.delete("/api/boxes/corrections")
def forget() -> BoxList:
    asked = form_body(ForgetRequest)
    forget_corrections(checked_name(asked.name), asked.id)
    return boxes()


@blueprint.post("/api/reports")
def report() -> Response:
    upload, asked = uploaded(), form_body(ReportRequest)
    with readers().borrow():  # for its turn: only so many decoded photos fit in memory
        archive = report_zip(open_photo(*upload), asked.labels)
    name = f"rummy-misreading-{datetime.now():%Y%m%d-%H%M%S}.zip"
    return send_file(BytesIO(archive), "application/zip", as_attachment=True, download_name=name)


def _described(label: Label) -> StoredBox | DamagedBox:
    try:
        box = shelf.get().box(label.name)
    except Problem as problem:
        return DamagedBox(**asdict(label), error=problem.code, message=problem.message)
    pictures = {
        str(example.tile): f"data:image/jpeg;base64,{b64encode(example.jpeg).decode()}"
        for example in box.examples
    }
    return StoredBox(**asdict(label), corrections=len(box.corrections), pictures=pictures)
