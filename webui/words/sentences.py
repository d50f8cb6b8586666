"""Verdicts in words that a six-year-old follows: what is right first, then what is not."""

from collections.abc import Iterable

from engine import (
    JOKER,
    Ink,
    Kind,
    Reason,
    Rules,
    Ruling,
    SetVerdict,
    Status,
    Tile,
    Verdict,
    judge_set,
)
from webui.words.i18n import _, listed, ngettext


def tile_name(tile: Tile) -> str:
    if tile.ink is None:
        return _("joker")
    inks = {
        Ink.RED: _("red"),
        Ink.BLUE: _("blue"),
        Ink.GREEN: _("green"),
        Ink.YELLOW: _("yellow"),
        Ink.BLACK: _("black"),
    }
    return _("{ink} {number}", ink=inks[tile.ink], number=tile.number)


def tile_names(tiles: Iterable[Tile]) -> str:
    """`red 3 and blue 7`, naming each tile once."""
    return listed(map(tile_name, dict.fromkeys(tiles)))


def set_sentence(verdict: SetVerdict, rules: Rules) -> str:
    if verdict.status is Status.INVALID:
        return _set_fault(verdict, rules)
    if verdict.status is not Status.VALID:
        return _("I cannot see this one well.")
    if verdict.excused:
        return _("A grown-up said that this may stay.")
    if verdict.order:
        return _("A run! It is easier to see in this order:")
    if verdict.kind is Kind.GROUP:
        return _("A group! Same number, different colours.")
    return _("A run! Same colour, counting on.")


def _set_fault(verdict: SetVerdict, rules: Rules) -> str:
    blamed = [verdict.tiles[place] for place in verdict.at]
    if verdict.split_at:
        return _(
            "These are {n} good sets, pushed together. Slide them apart!",
            n=len(verdict.split_at) + 1,
        )
    match verdict.reason:
        case Reason.TOO_SHORT if judge_set([*verdict.tiles, JOKER], rules).status is Status.VALID:
            return _("Nearly! It needs one more tile.")
        case Reason.TOO_SHORT:
            return _("A set needs at least 3 tiles.")
        case Reason.TOO_LONG if len({tile.number for tile in verdict.tiles if tile.ink}) <= 1:
            return _("Same number, good! But a group has 4 tiles at most.")
        case Reason.TOO_LONG:
            return _("What a long run! But it has room for only {n} tiles.", n=rules.highest)
        case Reason.REPEATED_COLOUR:
            return _("Same number, good! But each colour may be there only once.")
        case Reason.REPEATED_NUMBER:
            return _("Same colour, good! But each number may be there only once.")
        case Reason.MIXED_COLOURS:
            return _("Nearly a run! But a run is all one colour.")
        case Reason.GAP if len(blamed) == 2:
            return _(
                "Same colour, good! But there is a gap between {one} and {other}.",
                one=blamed[0].number,
                other=blamed[1].number,
            )
        case Reason.GAP:
            return _("Same colour, good! But some numbers are missing.")
        case Reason.WRAPS_AROUND:
            return _("Same colour, good! But 1 does not come after {n}.", n=rules.highest)
        case Reason.TOO_MANY_JOKERS:
            return _("It fits! But we play with one joker in a set.")
        case Reason.NOT_IN_BOX:
            return _("Not in our box: {tiles}.", tiles=tile_names(blamed))
        case _:
            return _("These do not go together. Try the same number, or count on in one colour.")


def table_sentence(verdict: Verdict, rules: Rules) -> str:
    """The verdict on a table or a turn as a whole."""
    if verdict.status is Status.EMPTY:
        return _("I see no tiles.")
    if verdict.status is Status.VALID and verdict.played:
        n = len(verdict.played)
        return ngettext("Good move! You played {n} tile.", "Good move! You played {n} tiles.", n)
    if verdict.status is Status.VALID and len(verdict.sets) == 2:
        return _("Both sets are right!")
    if verdict.status is Status.VALID:
        return ngettext("Yes, that is a set!", "All {n} sets are right!", len(verdict.sets))
    return _turn_or_box_fault(verdict, rules) or _tally(verdict)


def fault_sentence(verdict: Verdict, rules: Rules) -> str:
    """About the set at fault, or else about the table as a whole."""
    at_fault = [one for one in verdict.sets if one.reason and one.reason is verdict.reason]
    return set_sentence(at_fault[0], rules) if at_fault else table_sentence(verdict, rules)


def _tally(verdict: Verdict) -> str:
    statuses = [one.status for one in verdict.sets]
    right, wrong, unsure = map(statuses.count, (Status.VALID, Status.INVALID, Status.UNSURE))
    parts = (
        right and ngettext("{n} set is right.", "{n} sets are right.", right),
        wrong and ngettext("{n} set needs fixing.", "{n} sets need fixing.", wrong),
        unsure and ngettext("I am not sure of {n} set.", "I am not sure of {n} sets.", unsure),
    )
    return " ".join(part for part in parts if part)


def _turn_or_box_fault(verdict: Verdict, rules: Rules) -> str | None:
    blamed = [verdict.sets[place.set].tiles[place.tile] for place in verdict.at]
    match verdict.reason:
        case Reason.NOT_IN_BOX:
            names = tile_names(blamed)
            return _("Not in our box: {tiles}. Is the right box chosen?", tiles=names)
        case Reason.TOO_MANY_COPIES:
            return _("I see {tiles} more often than our box allows.", tiles=tile_names(blamed))
        case Reason.TILE_TAKEN:
            return _("Tiles stay on the table. Put back {tiles}.", tiles=tile_names(verdict.taken))
        case Reason.JOKER_TAKEN:
            return _("A freed joker stays on the table. Use it in a set now.")
        case Reason.NOTHING_PLAYED:
            return _("Play a tile from your rack, or draw one.")
        case Reason.MORE_THAN_RACK:
            return _("Those are more tiles than your rack had.")
        case Reason.TABLE_CHANGED:
            return _("When you draw, the table stays as it is.")
        case Reason.NOT_OPENED if verdict.points is not None:
            return _(
                "That makes {points} points. You need {needed} to open.",
                points=verdict.points,
                needed=rules.opening_points,
            )
        case Reason.NOT_OPENED if rules.opens_apart:
            return _("First open with your own tiles, and leave the table as it is.")
        case Reason.NOT_OPENED:
            return _("First open with a set from your own rack.")
        case _:
            return None


def ruling_name(ruling: Ruling) -> str:
    return {
        Ruling.NO_WRAP: _("A run stops at the highest number."),
        Ruling.WRAP: _("1 may follow the highest number."),
        Ruling.TABLE_IN_OPENING: _("You may use the table in the turn in which you open."),
        Ruling.OPEN_FIRST: _("Leave the table alone in the turn in which you open."),
        Ruling.TWO_JOKERS: _("A set may hold two jokers."),
        Ruling.ONE_JOKER: _("Only one joker in a set."),
        Ruling.FREED_JOKER_ADDED: _("A freed joker may join any set."),
        Ruling.ANY_ORDER: _("Tiles may lie in any order."),
        Ruling.PASSING: _("When the pile is empty, you may pass."),
    }[ruling]


def ruling_note(ruling: Ruling) -> str:
    """Says that a verdict rests on something that the rule sheet does not settle."""
    if ruling.is_house_rule:
        return _("House rule, not on the rule sheet: {rule}", rule=ruling_name(ruling))
    return _("Not on the rule sheet: {rule}", rule=ruling_name(ruling))
