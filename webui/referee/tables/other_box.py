"""Recognises a classic box from its tiles, so that nobody is told that a good set is wrong."""

from engine import Rules, Status, Verdict
from webui.schema.verdicts import OtherBox
from webui.words.i18n import _

CLASSIC = Rules.preset("classic")


def other_box(verdict: Verdict, rules: Rules) -> OtherBox | None:
    """Unsure sets count too: the reader is never sure of an ink that the box should not have."""
    tiles = [tile for one in verdict.sets for tile in one.tiles if not tile.is_joker]
    if rules.highest >= CLASSIC.highest or all(map(rules.copies_of, tiles)):
        return None
    seen_well = [t for one in verdict.sets if one.status is not Status.UNSURE for t in one.tiles]
    inks = {tile.ink for tile in seen_well if not tile.is_joker}
    # Five inks are no box's. Of those in doubt, the rarer was misread.
    possible = [four for four in (CLASSIC.inks, rules.inks) if inks.issubset(four)]
    fitting = max(possible, key=lambda four: sum(t.ink in four for t in tiles), default=None)
    highest = max(tile.number for tile in tiles)
    if fitting is None or highest > CLASSIC.highest:
        return None
    if fitting == rules.inks and highest <= rules.highest:
        return None
    message = _("These look like classic tiles.")
    return OtherBox(rules=CLASSIC.name, inks="".join(fitting), message=message)
