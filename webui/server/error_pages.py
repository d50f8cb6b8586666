"""Turns every failure into JSON with a code, or into a page for a browser that wants one."""

from http import HTTPStatus
from secrets import token_urlsafe

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from vision import MAX_PHOTO_BYTES
from webui.server.guards import is_admitted
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds. A full waiting room of photos is read in about this time.
RETRY_AFTER = 2


def handle_errors(app: Flask) -> None:
    app.register_error_handler(Problem, _answer)
    # Flask logs any other exception, and then hands it here as a 500.
    app.register_error_handler(HTTPException, _answer_http_error)


def _answer(problem: Problem) -> Response:
    accepted = request.accept_mimetypes
    wants_page = accepted["text/html"] > accepted["application/json"]
    if wants_page and not request.path.startswith("/api/"):
        response = _page(problem)
    else:
        response = jsonify(problem.as_json())
    response.status_code = problem.status
    if problem.retry_after or problem.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = str(problem.retry_after or RETRY_AFTER)
    return response


def _page(problem: Problem) -> Response:
    if is_admitted():
        return make_response(render_template("common/error.html", message=problem.message))
    return bare_page(problem.message)


def bare_page(message: str) -> Response:
    """A page that asks the server for nothing more."""
    nonce = token_urlsafe()
    page = render_template("common/bare.html", message=message, nonce=nonce)
    policy = f"default-src 'none'; style-src 'nonce-{nonce}'; img-src data:; frame-ancestors 'none'"
    return make_response(page, {"Content-Security-Policy": policy})


def _answer_http_error(error: HTTPException) -> Response:
    too_large = _(
        "This upload is too large. A photo may be {limit} MB at most.", limit=MAX_PHOTO_BYTES >> 20
    )
    known: dict[int, tuple[str, str]] = {
        404: ("not_found", _("There is nothing here.")),
        405: ("wrong_method", _("This address does not take {method}.", method=request.method)),
        413: ("too_large", too_large),
        500: ("internal", _("Something went wrong in the referee. Please try again.")),
    }
    status = error.code or HTTPStatus.BAD_REQUEST
    code, message = known.get(status, ("bad_request", _("This request could not be read.")))
    response = _answer(Problem(code, message, status))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
