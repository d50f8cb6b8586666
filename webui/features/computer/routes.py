"""What only the computer itself may ask of the referee as a program."""

from http import HTTPStatus

from flask import abort, current_app, redirect, request
from werkzeug import Response

from webui.schema.computer import ComputerState
from webui.server.error_pages import bare_page
from webui.server.guards import from_network
from webui.server.program import Program
from webui.server.shortcut import make_shortcut, starter
from webui.server.web import Feature, data_folder, feature_blueprint, json_fields
from webui.words.i18n import _
from webui.words.problems import Problem

blueprint = feature_blueprint("computer")
FEATURE = Feature(blueprint)


@blueprint.get("/api/computer")
def state() -> ComputerState:
    _program()
    return ComputerState(data=str(data_folder().resolve()))


@blueprint.put("/api/computer/shortcut")
def put_shortcut() -> ComputerState:
    make_shortcut([*starter(), *_program().arguments], data_folder())
    return state()


@blueprint.route("/stop", methods=["GET", "POST"])
def stop() -> Response:
    if request.method != "POST":  # a browser that brings back yesterday's tab
        return redirect("/")
    _program().stop()  # requests under way, such as this one, still get their answer
    return bare_page(_("The referee has stopped. You can close this page. See you next time!"))


def _program() -> Program:
    if from_network():
        message = _("Do this on the computer.")
        raise Problem("computer_only", message, HTTPStatus.FORBIDDEN)
    program: Program = current_app.extensions.get("program") or abort(HTTPStatus.NOT_FOUND)
    json_fields()  # none is taken, but a body that is no JSON is refused as anywhere else
    return program
