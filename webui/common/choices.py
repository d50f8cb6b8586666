"""What the settings dialog offers."""

from dataclasses import asdict
from itertools import combinations

from engine import PRESETS, HouseRule, Ink, Rules, Ruling
from webui.referee.verdicts import Json
from webui.storage.boxes import shelf
from webui.words.i18n import LANGUAGES, _
from webui.words.sentences import ruling_name


def choices() -> Json:
    return {
        "languages": LANGUAGES,
        "presets": [_preset(Rules.preset(name)) for name in PRESETS],
        "boxes": [asdict(label) for label in shelf.get().labels()],
        "inkSets": ["".join(inks) for inks in combinations(Ink, len(Rules().inks))],
        "house": [{"name": rule, "label": ruling_name(Ruling[rule.name])} for rule in HouseRule],
    }


def _preset(rules: Rules) -> Json:
    labels = {"kids": _("Full version"), "kids-small": _("Small version"), "classic": _("Classic")}
    return {
        "name": rules.name,
        "label": labels[rules.name],
        "about": _("1 to {highest}, {n} tiles", highest=rules.highest, n=len(rules.box)),
        "inks": "".join(rules.inks),
        "highest": rules.highest,
    }
