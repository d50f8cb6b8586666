"""The family's settings, and what they can be."""

from engine import HouseRule
from webui.schema.boxes import NamedBox
from webui.schema.model import Model


class Settings(Model):
    """`Options` with nothing left out, for a page to send with whatever it has judged."""

    rules: str
    tiles: str
    inks: str
    house: tuple[HouseRule, ...]


class Household(Model):
    settings: Settings
    #: False until someone has chosen, or a browser has handed over what it kept.
    chosen: bool
    boxes: tuple[NamedBox, ...]


class PresetChoice(Model):
    name: str
    label: str
    about: str
    inks: str
    highest: int


class HouseChoice(Model):
    name: HouseRule
    label: str


class Choices(Model):
    """What the settings dialog offers."""

    languages: dict[str, str]
    presets: tuple[PresetChoice, ...]
    ink_sets: tuple[str, ...]
    house: tuple[HouseChoice, ...]
