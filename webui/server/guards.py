"""Keeps strangers and other sites out of the app, and the app's pages away from other sites."""

import re
from http import HTTPStatus

from flask import Flask, Response, current_app, g, request

from webui.words.i18n import _
from webui.words.problems import Problem

#: With this prefix, a browser takes the cookie only over HTTPS and only for this very host.
DEVICE_COOKIE = "__Host-rummy-device"

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def from_network() -> bool:
    """Whether the request came in by the phones' port, whatever its sender's address.

    The scheme is the connection's own: the server believes no forwarding header.
    """
    return request.is_secure


def is_paired(app: Flask, cookie: str) -> bool:
    phone_port = app.extensions.get("phone_port")
    return phone_port is not None and phone_port.devices.knows(cookie)


def refuse_strangers() -> None:
    """Runs before every route, so that no route has to remember it."""
    cookie = request.cookies.get(DEVICE_COOKIE, "")
    admitted = not from_network() or is_paired(current_app, cookie)
    if not from_network():
        _refuse_foreign_host()
    elif not admitted and request.endpoint != "phone.pair":
        message = _(
            "This device is not paired. On the computer, open “For grown-ups”, "
            "choose “Use a phone” and scan the code."
        )
        raise Problem("not_paired", message, HTTPStatus.FORBIDDEN)
    _refuse_foreign_origin()
    g.admitted = admitted


def is_admitted() -> bool:
    """Whether the sender may see the family's pages. Someone opening a pairing link may not yet."""
    return bool(g.get("admitted"))


def _refuse_foreign_host() -> None:
    """Any site can point a name of its own at 127.0.0.1; only the Host header gives that away."""
    if not _LOOPBACK_HOST.fullmatch(request.headers.get("Host", "")):
        message = _("Open the referee at the address that it printed when it started.")
        raise Problem("foreign_host", message, HTTPStatus.FORBIDDEN)


def _refuse_foreign_origin() -> None:
    origin = request.headers.get("Origin")
    own = f"{request.scheme}://{request.headers.get('Host')}"
    if origin is not None and origin.lower() != own.lower():
        message = _("Other sites may not use the referee.")
        raise Problem("foreign_origin", message, HTTPStatus.FORBIDDEN)


def add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
