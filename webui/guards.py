"""Keeps other sites out of the app, and the app's pages away from other sites."""

import re
from http import HTTPStatus

from flask import Response, request

from webui.i18n import _
from webui.problems import Problem

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_foreign_host() -> None:
    """Any site can point a name of its own at 127.0.0.1; only the Host header gives that away."""
    if not _LOOPBACK_HOST.fullmatch(request.headers.get("Host", "")):
        message = _("Open the referee at the address that it printed when it started.")
        raise Problem("foreign_host", message, HTTPStatus.FORBIDDEN)


def refuse_foreign_origin() -> None:
    origin = request.headers.get("Origin")
    own = f"{request.scheme}://{request.headers.get('Host')}"
    if origin is not None and origin.lower() != own.lower():
        message = _("Other sites may not use the referee.")
        raise Problem("foreign_origin", message, HTTPStatus.FORBIDDEN)


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
