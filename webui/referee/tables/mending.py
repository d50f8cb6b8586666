"""The smallest fix for an invalid set, for a page to draw and to say."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from engine import Rules, Status, Tile, Tiles, Verdict, judge_set
from engine.teaching.fixes import Change, smallest_fix
from webui.schema.verdicts import Mending
from webui.words.i18n import _
from webui.words.sentences import tile_names

#: A live camera asks about the same few sets many times a second.
_smallest_fix = lru_cache(maxsize=256)(smallest_fix)


def mendings(verdict: Verdict, rules: Rules) -> list[Mending | None]:
    """The fix for each set of a verdict, if it needs one."""
    if verdict.status is not Status.INVALID:
        return [None] * len(verdict.sets)
    # A tile whose every copy lies on the table is on nobody's rack.
    at_hand = Counter(rules.box) - Counter(tile for one in verdict.sets for tile in one.tiles)
    return [
        mending(one.tiles, rules, at_hand) if one.status is Status.INVALID else None
        for one in verdict.sets
    ]


def mending(tiles: Tiles, rules: Rules, at_hand: Collection[Tile]) -> Mending | None:
    """Where one of several tiles would do, the fix adds one that is `at_hand`.

    None for good sets pushed together: their verdict already says where to part them.
    """
    fix = _smallest_fix(tiles, rules)
    if fix is None or fix.change is Change.SPLIT:
        return None
    add, (result,) = fix.add, fix.result
    handy = [tile for tile in fix.choices if tile in at_hand]
    if handy and add[0] not in handy:
        add = (handy[0],)
        result = _in_order((*(tiles[place] for place in fix.keep), *add), rules)
    message = _sentence(tuple(tiles[place] for place in fix.remove), add)
    return Mending(remove=fix.remove, add=add, tiles=result, message=message)


def _in_order(tiles: Tiles, rules: Rules) -> Tiles:
    return tuple(tiles[place] for place in judge_set(tiles, rules).order) or tiles


def _sentence(remove: Tiles, add: Tiles) -> str:
    if not remove:
        return _("Try adding {tiles}.", tiles=tile_names(add))
    if not add:
        return _("Try it without {tiles}.", tiles=tile_names(remove))
    return _("Try {new} instead of {old}.", new=tile_names(add), old=tile_names(remove))
