"""What cameras and screens tell a live table, and what it tells them."""

from typing import Literal

from vision import Activity
from webui.schema.model import Model
from webui.schema.readings import HiddenRack, Preview, Reading
from webui.schema.tables import GivenSet, Options


class FromDevice(Options):
    device: str


class CallIn(FromDevice):
    filming: bool = False
    claim: bool = False
    paused: bool = False
    in_view: bool = False


class LookRequest(Options):
    anyway: bool = False


class LiveCorrection(FromDevice):
    sets: tuple[GivenSet, ...]
    version: str


class FrameFacts(Model):
    #: Differs when the table at rest does.
    version: str
    width: int
    height: int


class LiveReading(Reading, FrameFacts):
    preview: Preview | None = None


class LiveState(Model):
    camera: Literal["mine", "other"] | None
    activity: Activity | Literal["paused"] | None
    #: Whether the camera should send a frame although nothing has changed.
    send: bool
    frame: str | None
    reading: LiveReading | None
    tips: tuple[str, ...]
    #: For a paired phone, the page that the computer shows.
    shown: str | None
    racks: tuple[HiddenRack, ...] = ()
    #: With `racks`, the frame's width and height.
    size: tuple[int, int] | None = None
