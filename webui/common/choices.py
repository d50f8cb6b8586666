"""What the settings dialog offers."""

from itertools import combinations

from engine import PRESETS, HouseRule, Ink, Rules, Ruling
from webui.schema.household import Choices, HouseChoice, PresetChoice
from webui.words.i18n import LANGUAGES, _
from webui.words.sentences import ruling_name


def choices() -> Choices:
    house = (HouseChoice(name=rule, label=ruling_name(Ruling[rule.name])) for rule in HouseRule)
    return Choices(
        languages=LANGUAGES,
        presets=tuple(_preset(Rules.preset(name)) for name in PRESETS),
        ink_sets=tuple("".join(inks) for inks in combinations(Ink, len(Rules().inks))),
        house=tuple(house),
    )


def _preset(rules: Rules) -> PresetChoice:
    labels = {"kids": _("Full version"), "kids-small": _("Small version"), "classic": _("Classic")}
    return PresetChoice(
        name=rules.name,
        label=labels[rules.name],
        about=_("1 to {highest}, {n} tiles", highest=rules.highest, n=len(rules.box)),
        inks="".join(rules.inks),
        highest=rules.highest,
    )
