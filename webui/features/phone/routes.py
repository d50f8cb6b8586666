"""The page with the QR code, the pairing link, and the routes that manage phones."""

from datetime import timedelta
from http import HTTPStatus

import segno
from flask import abort, current_app, redirect, render_template, request
from werkzeug import Response

from webui.schema.phones import OpenRequest, PairedDevice, PhoneState
from webui.server.guards import DEVICE_COOKIE, from_network, is_admitted
from webui.server.phones.port import PhonePort
from webui.server.web import Feature, announces, changes, feature_blueprint, json_body
from webui.words.i18n import _
from webui.words.problems import Problem

blueprint = feature_blueprint("phone")
announces(blueprint, "/api/phone")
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
        phone_port = _phone_port()
        phone_port.invitation.check(token, request.remote_addr or "")
        secret = phone_port.devices.add(request.user_agent.string)
        # Lax, because the link is opened from another app, and Strict would not survive that.
        response.set_cookie(
            DEVICE_COOKIE, secret, COOKIE_LIFETIME, secure=True, httponly=True, samesite="Lax"
        )
        changes().announce("/api/phone")
    return response


@blueprint.get("/api/phone")
def state() -> PhoneState:
    phone_port = _own_phone_port()
    link = phone_port.link
    return PhoneState(
        link=link,
        qr=link and segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True),
        address=phone_port.address,
        addresses=tuple(phone_port.addresses()),
        devices=tuple(
            PairedDevice(id=device.id, kind=device.kind, paired=device.paired)
            for device in phone_port.devices.all()
        ),
    )


@blueprint.put("/api/phone")
def open_phone_port() -> PhoneState:
    _own_phone_port().open(json_body(OpenRequest).address)
    return state()


@blueprint.delete("/api/phone")
def close_phone_port() -> PhoneState:
    _own_phone_port().shut_out()
    return state()


@blueprint.delete("/api/phone/devices/<device_id>")
def unpair(device_id: str) -> PhoneState:
    phone_port = _own_phone_port()
    if not phone_port.devices.remove(device_id):
        abort(HTTPStatus.NOT_FOUND)
    phone_port.invitation.renew()  # the device still has the old link in its history
    return state()


def _own_phone_port() -> PhonePort:
    """The phones' port, for the computer alone: a phone may not invite others, or lock them out."""
    if from_network():
        message = _("Phones are paired and unpaired on the computer.")
        raise Problem("computer_only", message, HTTPStatus.FORBIDDEN)
    return _phone_port()


def _phone_port() -> PhonePort:
    phone_port: PhonePort = current_app.extensions.get("phone_port") or abort(HTTPStatus.NOT_FOUND)
    return phone_port
