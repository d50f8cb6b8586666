"""The page with the QR code, the pairing link, and the routes that manage phones."""

from datetime import timedelta
from http import HTTPStatus

import segno
from flask import abort, current_app, redirect, render_template, request
from werkzeug import Response

from webui.fields import optional
from webui.guards import DEVICE_COOKIE, from_network, is_admitted
from webui.i18n import _
from webui.phone.door import Door
from webui.problems import Problem
from webui.verdicts import Json
from webui.web import Feature, feature_blueprint, json_fields

blueprint = feature_blueprint("phone")
FEATURE = Feature(blueprint)

#: The longest that browsers keep a cookie.
COOKIE_LIFETIME = timedelta(days=400)
#: Where a phone goes once it is in.
FIRST_PAGE = "/camera"


@blueprint.get("/phone")
def page() -> str:
    return render_template("phone/paired.html" if from_network() else "phone/page.html")


@blueprint.get("/pair/<token>")
def pair(token: str) -> Response:
    if not from_network():
        abort(HTTPStatus.NOT_FOUND)
    response = redirect(FIRST_PAGE, HTTPStatus.SEE_OTHER)
    # A paired phone may well have bookmarked a link that has since been replaced.
    if not is_admitted():
        door = _door()
        door.invitation.check(token, request.remote_addr or "")
        secret = door.devices.add(request.user_agent.string)
        # Lax, because the link is opened from another app, and Strict would not survive that.
        response.set_cookie(
            DEVICE_COOKIE, secret, COOKIE_LIFETIME, secure=True, httponly=True, samesite="Lax"
        )
    return response


@blueprint.get("/api/phone")
def state() -> Json:
    door = _own_door()
    link = door.link
    return {
        "link": link,
        "qr": link and segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True),
        "address": door.address,
        "addresses": door.addresses(),
        "devices": [
            {"id": device.id, "kind": device.kind, "paired": device.paired}
            for device in door.devices.all()
        ],
    }


@blueprint.put("/api/phone")
def open_door() -> Json:
    _own_door().open(optional(json_fields(), "address", str))
    return state()


@blueprint.delete("/api/phone")
def close_door() -> Json:
    _own_door().close()
    return state()


@blueprint.delete("/api/phone/devices/<device_id>")
def unpair(device_id: str) -> Json:
    door = _own_door()
    if not door.devices.remove(device_id):
        abort(HTTPStatus.NOT_FOUND)
    door.invitation.renew()  # the device still has the old link in its history
    return state()


def _own_door() -> Door:
    """The door, for the computer alone: a phone may not invite others, or lock them out."""
    if from_network():
        message = _("Phones are paired and unpaired on the computer.")
        raise Problem("computer_only", message, HTTPStatus.FORBIDDEN)
    return _door()


def _door() -> Door:
    door: Door = current_app.extensions.get("door") or abort(HTTPStatus.NOT_FOUND)
    return door
