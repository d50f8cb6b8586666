"""One household: every screen judges by the same box and house rules."""

from dataclasses import asdict, replace

from engine import HouseRule
from webui.referee.settings.options import rules_of
from webui.schema.boxes import NamedBox
from webui.schema.household import Household, Settings
from webui.schema.tables import Options
from webui.storage.boxes import shelf
from webui.storage.household import HouseholdStore, Origin
from webui.words.problems import Problem


def household_in(store: HouseholdStore) -> Household:
    """A file that cannot be read stops no page: choosing anything then says what is wrong."""
    try:
        options, origin = store.load()
    except Problem:
        options, origin = Options(), Origin.NOWHERE
    try:
        settings = _settings(options)
    except Problem:  # the learned box was deleted; its inks stay
        settings = _settings(replace(options, tiles=""))
    boxes = tuple(NamedBox(**asdict(label)) for label in shelf.get().labels())
    return Household(settings=settings, chosen=origin is not Origin.NOWHERE, boxes=boxes)


def choose(store: HouseholdStore, options: Options, origin: Origin = Origin.CHOSEN) -> Household:
    settings = _settings(options)
    # A browser also kept the defaults, which say nothing of what the family wants.
    if origin is Origin.CHOSEN or settings != _settings(Options()):
        store.save(Options.of(settings), origin)
    return household_in(store)


def _settings(options: Options) -> Settings:
    """Learned tiles bring their own inks."""
    name = options.tiles.strip() and shelf.get().label(options.tiles).name
    rules = rules_of(replace(options, inks="") if name else options)
    house = tuple(rule for rule in HouseRule if rule in rules.house)
    return Settings(rules=rules.name, tiles=name, inks="".join(rules.inks), house=house)
