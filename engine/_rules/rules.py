"""The boxes and the house rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from engine._rules.errors import RulesError
from engine._rules.tiles import JOKER, Ink, Tile, Tiles

SMALLEST_SET = 3
INKS_IN_A_BOX = 4


class HouseRule(StrEnum):
    """A switch for a question that the rule sheet leaves open."""

    WRAP = "wrap"
    """1 follows the highest number, so `R9 R10 R1 R2` is a run."""
    OPEN_FIRST = "open-first"
    """The table stays untouched in the turn in which a player opens."""
    ONE_JOKER = "one-joker"
    """A set holds one joker at most."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A box of tiles and how it is played. `Rules()` is `kids`; see `Rules.preset` for the rest.

    To store rules, keep `name`, `house` and `inks`: `preset` rebuilds them from those.
    """

    name: str = "kids"
    highest: int = 10
    copies: int = 2
    jokers: int = 2
    inks: tuple[Ink, ...] = (Ink.RED, Ink.BLUE, Ink.GREEN, Ink.YELLOW)
    min_players: int = 2
    max_players: int = 4
    hand: int = 9
    opening_points: int = 0
    """What the sets of an opening must add up to; 0 where any one set opens."""
    house: frozenset[HouseRule] = frozenset()

    @staticmethod
    def preset(
        name: str = "kids", *, house: Iterable[str] = (), inks: Iterable[str] | None = None
    ) -> "Rules":
        """One of `PRESETS`, with house rules by name and four other inks, such as `"RBKY"`.

        Raises `RulesError` for a name or ink that does not exist.
        """
        if name not in PRESETS:
            raise RulesError(
                "unknown_rules", str(name), f"No rules are called {name!r}: use {_list(PRESETS)}."
            )
        rules = _PRESETS[name]
        return replace(
            rules,
            house=frozenset(map(_house_rule, [house] if isinstance(house, str) else house)),
            inks=rules.inks if inks is None else _inks(inks),
        )

    @property
    def wraps(self) -> bool:
        return HouseRule.WRAP in self.house

    @property
    def one_joker(self) -> bool:
        return HouseRule.ONE_JOKER in self.house

    @property
    def opens_apart(self) -> bool:
        """Whether an opening must leave the table's sets untouched."""
        return self.opening_points > 0 or HouseRule.OPEN_FIRST in self.house

    @property
    def box(self) -> Tiles:
        """Every tile in the box, copies and jokers included."""
        return _box(self)

    def copies_of(self, tile: Tile) -> int:
        """How many of this tile the box holds: 0 if it is not from this box."""
        if tile.is_joker:
            return self.jokers
        return self.copies if tile.ink in self.inks and 1 <= tile.number <= self.highest else 0


_PRESETS = {
    rules.name: rules
    for rules in (
        Rules(),
        Rules(name="kids-small", copies=1, max_players=3),
        Rules(
            name="classic",
            highest=13,
            inks=(Ink.RED, Ink.BLUE, Ink.YELLOW, Ink.BLACK),
            hand=14,
            opening_points=30,
        ),
    )
}
PRESETS = tuple(_PRESETS)
KIDS = Rules()


@cache
def _box(rules: Rules) -> Tiles:
    numbered = [Tile(ink, n) for ink in rules.inks for n in range(1, rules.highest + 1)]
    return tuple(numbered * rules.copies + [JOKER] * rules.jokers)


def _house_rule(name: str) -> HouseRule:
    try:
        return HouseRule(name)
    except ValueError:
        message = f"No house rule is called {name!r}: use {_list(HouseRule)}."
        raise RulesError("unknown_house_rule", str(name), message) from None


def _inks(letters: Iterable[str]) -> tuple[Ink, ...]:
    typed = "".join(map(str, letters))
    inks = tuple(ink for ink in Ink if ink in typed.upper())
    if not len(typed) == len(inks) == INKS_IN_A_BOX:
        message = f"{typed!r} is not four different inks out of {_list(Ink)}: write them as RBKY."
        raise RulesError("bad_inks", typed, message)
    return inks


def _list(names: Iterable[str]) -> str:
    return ", ".join(names)
