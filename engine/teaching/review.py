"""What a game shows of each player: something true to praise, skills used, and what to learn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine._rules.rules import Rules
from engine._rules.sets import judge_set
from engine._rules.tiles import JOKER, Table
from engine._rules.verdicts import Kind, Reason
from engine.play.events import Drew, Event, Passed, Played, TableAccepted
from engine.play.game import Game
from engine.play.story import Story, tell
from engine.teaching.lessons import Lesson, lesson_for

# More than one plain set.
_TILES_IN_A_BIG_MOVE = 5


class Feat(StrEnum):
    """The rarest first. The last is true of anybody at the table."""

    FREED_JOKER = "freed_joker"
    SPLIT = "split"
    BORROWED = "borrowed"
    BIG_MOVE = "big_move"
    ADDED = "added"
    LAID = "laid"
    KEPT_LOOKING = "kept_looking"
    JOINED_IN = "joined_in"


@dataclass(frozen=True, slots=True)
class Praise:
    feat: Feat
    count: int = 0
    """The tiles of a big move or of the whole game; for `KEPT_LOOKING`, the turns."""


@dataclass(frozen=True, slots=True)
class Play:
    """One turn in which tiles were laid, by the rules or with an adult's leave."""

    before: Table
    after: Table
    story: Story
    skills: frozenset[Lesson]
    """The lessons that it puts to use. None, if an adult had to allow it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    praise: Praise
    skills: tuple[Lesson, ...]
    """In the lessons' order."""
    best: Play | None
    """The turn that laid most tiles; of those, the one that took most skills."""
    mistakes: tuple[tuple[Reason, int], ...]
    """Those that a lesson practises, the most frequent first."""
    lesson: Lesson | None
    """The lesson for the most frequent mistake, or else for the first skill that was not used."""


def review(
    seat: int, events: Sequence[Event], states: Sequence[Game], mistakes: Sequence[Reason] = ()
) -> Review:
    """`states` holds the game at its start and after each event."""
    plays = [
        play
        for event, before in zip(events, states, strict=False)
        if (play := _laid_by(seat, event, before))
    ]
    waits = sum(isinstance(event, Drew | Passed) and event.seat == seat for event in events)
    skills = tuple(lesson for lesson in Lesson if any(lesson in play.skills for play in plays))
    made = Counter(filter(lesson_for, mistakes)).most_common()
    unused = next((lesson for lesson in Lesson if lesson not in skills), None)
    return Review(
        praise=_praise(skills, [len(play.story.played) for play in plays], waits),
        skills=skills,
        best=max(plays, key=lambda play: (len(play.story.played), len(play.skills)), default=None),
        mistakes=tuple(made),
        lesson=lesson_for(made[0][0]) if made else unused,
    )


def _laid_by(seat: int, event: Event, before: Game) -> Play | None:
    if isinstance(event, Played) and event.seat == seat:
        return _play(before.table, event.table, before.rules, opened=before.opened[seat])
    if isinstance(event, TableAccepted) and seat in (event.seat, event.rack):
        story = tell(before.table, event.table)
        return Play(before.table, event.table, story, frozenset()) if story.played else None
    return None


def _play(before: Table, after: Table, rules: Rules, *, opened: bool) -> Play:
    story = tell(before, after)
    kinds = {judge_set(after[index], rules).kind for index in story.new_sets}
    used = {
        Lesson.GROUPS: Kind.GROUP in kinds,
        Lesson.RUNS: Kind.RUN in kinds,
        Lesson.JOKER: JOKER in story.from_rack,
        Lesson.OPENING: not opened,
    }
    skills = {lesson for lesson, is_used in used.items() if is_used}
    return Play(before, after, story, frozenset(skills | set(map(Lesson, story.tactics))))


def _praise(skills: Sequence[Lesson], laid: Sequence[int], waits: int) -> Praise:
    most = max(laid, default=0)
    earned = {
        Praise(Feat.FREED_JOKER): Lesson.FREE_JOKER in skills,
        Praise(Feat.SPLIT): Lesson.SPLIT in skills,
        Praise(Feat.BORROWED): Lesson.RECOMBINE in skills,
        Praise(Feat.BIG_MOVE, most): most >= _TILES_IN_A_BIG_MOVE,
        Praise(Feat.ADDED): Lesson.ADD in skills,
        Praise(Feat.LAID, sum(laid)): bool(laid),
        Praise(Feat.KEPT_LOOKING, waits): waits > 0,
    }
    return next((praise for praise, is_true in earned.items() if is_true), Praise(Feat.JOINED_IN))
