"""How much help a child needs with each skill, and the nudges and puzzles that follow from it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from engine._rules.rules import Rules
from engine._rules.tiles import Table, Tiles
from engine._rules.verdicts import Reason
from engine.teaching.hints import hint
from engine.teaching.lessons import Lesson, lesson_for
from engine.teaching.puzzles import Puzzle, make_puzzle
from engine.teaching.review import skills_in

#: For each skill, the share of recent chances that were missed, from 0 to 1.
Needs = Mapping[Lesson, float]

#: Of a skill that has never come up.
UNTRIED = 0.5
#: The weight of the latest chance: five good ones in a row take an untried skill below `SURE`.
_RECENT = 0.2
#: Below this need, a child is left to it.
SURE = 0.2
#: From these needs on, the tiles that wiggle are one tile, and all that belong together.
_ONE_TILE, _WHOLE_SET = 0.35, 0.5
#: Seconds before a nudge, at the greatest need and at none.
_SOONEST, _LATEST = 5, 25
#: What a mistake adds for as long as it comes round.
_MISTAKE = 0.15
#: Puzzles to choose from. More would keep a child waiting.
_PUZZLES_TRIED = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Nudge:
    seconds: int
    """How long the child has to find the move alone."""
    tiles: Tiles
    """Those that wiggle. The faintest nudge has the whole rack, and so tells only to look again."""
    look_at: int | None = None
    """A set on the table that wiggles too."""


def need_after(need: float, *, missed: bool) -> float:
    return need + _RECENT * (missed - need)


def needs_of(noted: Needs, due: Iterable[Reason]) -> dict[Lesson, float]:
    """For every skill. `due` holds the mistakes that still come round, also from real games."""
    lessons = list(map(lesson_for, due))
    return {
        skill: min(1, noted.get(skill, UNTRIED) + _MISTAKE * lessons.count(skill))
        for skill in Lesson
    }


def chance(table: Table, rack: Tiles, rules: Rules, *, opened: bool) -> Lesson | None:
    """The skill that the simplest move takes; `None` if there is no move."""
    found = hint(table, rack, rules, opened=opened)
    return _hardest(table, found.move.table, rules) if found else None


def nudge(table: Table, rack: Tiles, rules: Rules, needs: Needs, *, opened: bool) -> Nudge | None:
    """`None` if there is no move, or the child sees moves like this one alone."""
    found = hint(table, rack, rules, opened=opened)
    if not found or (need := needs[_hardest(table, found.move.table, rules)]) < SURE:
        return None
    seconds = round(_LATEST - need * (_LATEST - _SOONEST))
    if need >= _WHOLE_SET:
        return Nudge(seconds=seconds, tiles=(found.tile, *found.partners), look_at=found.look_at)
    return Nudge(seconds=seconds, tiles=(found.tile,) if need >= _ONE_TILE else rack)


def practised_by(puzzle: Puzzle, rules: Rules) -> frozenset[Lesson]:
    return skills_in(puzzle.table, puzzle.solution, rules)


def seed_for(needs: Needs, level: int, rules: Rules, first: int) -> int:
    """Of the puzzles from seed `first` on, the one that practises what was missed most."""
    if max(needs.values()) <= UNTRIED:
        return first

    def use(seed: int) -> float:
        skills = practised_by(make_puzzle(level, rules, seed), rules)
        return max(map(needs.__getitem__, skills), default=0)

    return max(range(first, first + _PUZZLES_TRIED), key=use)


def outlook(needs: Needs, met: Collection[Lesson]) -> tuple[list[Lesson], Lesson | None]:
    """What a child can do, and what comes next. `met` holds what they have finished or used."""
    can = [
        skill
        for skill in Lesson
        if needs[skill] < SURE or (skill in met and needs[skill] <= UNTRIED)
    ]
    return can, next((skill for skill in Lesson if skill not in can), None)


def _hardest(before: Table, after: Table, rules: Rules) -> Lesson:
    return max(skills_in(before, after, rules), key=list(Lesson).index, default=Lesson.ADD)
