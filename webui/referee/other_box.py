"""Recognises a classic box from its tiles, so that nobody is told that a good set is wrong."""

from engine import Rules, Verdict
from webui.schema.verdicts import OtherBox
from webui.words.i18n import _

CLASSIC = Rules.preset("classic")


def other_box(verdict: Verdict, rules: Rules) -> OtherBox | None:
    """Unsure sets count too: the reader is never sure of an ink that the box should not have."""
    tiles = [tile for one in verdict.sets for tile in one.tiles if not tile.is_joker]
    if rules.highest >= CLASSIC.highest or all(map(rules.copies_of, tiles)):
        return None
    inks = {tile.ink for tile in tiles}
    # Five inks are no box's: one of them was misread.
    fitting = next((four for four in (CLASSIC.inks, rules.inks) if inks.issubset(four)), None)
    if fitting is None or max(tile.number for tile in tiles) > CLASSIC.highest:
        return None
    message = _("These look like classic tiles.")
    return OtherBox(rules=CLASSIC.name, inks="".join(fitting), message=message)
