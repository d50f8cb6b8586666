"""Letting phones in."""

from webui.schema.model import Model


class OpenRequest(Model):
    address: str | None = None


class PairedDevice(Model):
    id: str
    kind: str
    paired: str


class PhoneState(Model):
    link: str | None
    #: The link's QR code, as a data URL.
    qr: str | None
    address: str | None
    addresses: tuple[str, ...]
    devices: tuple[PairedDevice, ...]
