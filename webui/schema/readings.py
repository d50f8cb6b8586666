"""A photo's reading: a verdict, with where each tile lies and how sure it is."""

from typing import Literal

from engine import Tiles
from vision import Advice, Doubt
from webui.schema.model import Model
from webui.schema.tables import Corners, Options
from webui.schema.verdicts import JudgedSet, JudgedTile, Judgement

#: Which rows to leave out and blur: none, sure racks, or also those to be asked about.
Secrecy = Literal["none", "sure", "likely"]


class ReadRequest(Options):
    #: `true` asks for one.
    preview: str = ""
    racks: Secrecy = "none"


class HiddenRack(Model):
    id: int
    outline: Corners
    #: If not, someone should be asked.
    sure: bool


class Preview(Model):
    """A picture to show, and the size in which outlines on it are measured."""

    url: str
    width: int
    height: int


class ReadTile(JudgedTile):
    sure: bool
    #: None for a tile that was added by hand.
    outline: Corners | None
    alternatives: Tiles | None = None


class ReadSet(JudgedSet):
    tiles: tuple[ReadTile, ...]
    doubt: Doubt | None


class Reading(Judgement):
    sets: tuple[ReadSet, ...]
    advice: tuple[Advice, ...]
    advice_messages: tuple[str, ...]


class PhotoFacts(Model):
    #: How far into a video it is.
    seconds: float | None = None
    photo: str
    ms: int
    width: int
    height: int


class PhotoReading(Reading, PhotoFacts):
    racks: tuple[HiddenRack, ...] = ()
    preview: Preview | None = None
    #: The file that `rummy read --draw` wrote.
    drawn: str | None = None
