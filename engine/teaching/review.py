"""What a game shows of each player: something true to praise, skills used, and what to learn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from engine._rules.rules import Rules
from engine._rules.sets import judge_set
from engine._rules.tiles import JOKER, Table, Tiles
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
    JOKER = "joker"
    RUN = "run"
    GROUP = "group"
    LAID = "laid"
    KEPT_LOOKING = "kept_looking"
    WAITED = "waited"
    JOINED_IN = "joined_in"


_SKILLS = {
    Feat.FREED_JOKER: Lesson.FREE_JOKER,
    Feat.SPLIT: Lesson.SPLIT,
    Feat.BORROWED: Lesson.RECOMBINE,
    Feat.ADDED: Lesson.ADD,
    Feat.JOKER: Lesson.JOKER,
    Feat.RUN: Lesson.RUNS,
    Feat.GROUP: Lesson.GROUPS,
}


@dataclass(frozen=True, slots=True)
class Praise:
    feat: Feat
    count: int = 0
    """The tiles of a big move or of the whole game; for `KEPT_LOOKING`, the turns."""
    sets: Table = ()
    """The sets that it made or added to."""
    own: Tiles = ()
    """Those of their tiles that came from the player's rack."""


@dataclass(frozen=True, slots=True)
class Play:
    """One turn in which tiles were laid, by the rules or with an adult's leave."""

    before: Table
    after: Table
    story: Story
    skills: frozenset[Lesson]
    """The lessons that it puts to use. None, if an adult had to allow it."""
    kinds: tuple[Kind | None, ...] = ()
    """Of each set afterwards."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    praises: tuple[Praise, ...]
    """All that are true, the best first."""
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
        praises=_praises(plays, waits),
        skills=skills,
        best=max(plays, key=lambda play: (len(play.story.played), len(play.skills)), default=None),
        mistakes=tuple(made),
        lesson=lesson_for(made[0][0]) if made else unused,
    )


def share_out(reviews: Sequence[Review]) -> tuple[Praise, ...]:
    """For each player the best praise that no other gets, as far as the game allows."""

    def cost(choice: tuple[Praise, ...]) -> tuple[int, int]:
        ranks = (one.praises.index(praise) for one, praise in zip(reviews, choice, strict=True))
        return -len({praise.feat for praise in choice}), sum(rank**2 for rank in ranks)

    return min(product(*(one.praises[: len(reviews)] for one in reviews)), key=cost)


def skills_in(before: Table, after: Table, rules: Rules) -> frozenset[Lesson]:
    """The lessons that a legal turn puts to use, apart from opening."""
    return _play(before, after, rules, opened=True).skills


def _laid_by(seat: int, event: Event, before: Game) -> Play | None:
    if isinstance(event, Played) and event.seat == seat:
        return _play(before.table, event.table, before.rules, opened=before.opened[seat])
    if isinstance(event, TableAccepted) and seat in (event.seat, event.rack):
        story = tell(before.table, event.table)
        return Play(before.table, event.table, story, frozenset()) if story.played else None
    return None


def _play(before: Table, after: Table, rules: Rules, *, opened: bool) -> Play:
    story = tell(before, after)
    kinds = tuple(judge_set(tiles, rules).kind for tiles in after)
    new = {kinds[index] for index in story.new_sets}
    used = {
        Lesson.GROUPS: Kind.GROUP in new,
        Lesson.RUNS: Kind.RUN in new,
        Lesson.JOKER: JOKER in story.from_rack,
        Lesson.OPENING: not opened,
    }
    skills = {lesson for lesson, is_used in used.items() if is_used}
    return Play(before, after, story, frozenset(skills | set(map(Lesson, story.tactics))), kinds)


def _praises(plays: Sequence[Play], waits: int) -> tuple[Praise, ...]:
    earned = {
        feat: _shown(feat, play)
        for feat, skill in _SKILLS.items()
        for play in reversed(plays)
        if skill in play.skills
    }
    if plays:
        most = max(plays, key=lambda play: len(play.story.played))
        earned[Feat.LAID] = _shown(Feat.LAID, most, sum(len(play.story.played) for play in plays))
        if len(most.story.played) >= _TILES_IN_A_BIG_MOVE:
            earned[Feat.BIG_MOVE] = _shown(Feat.BIG_MOVE, most, len(most.story.played))
    if waits:
        earned[Feat.KEPT_LOOKING] = Praise(Feat.KEPT_LOOKING, waits)
        earned[Feat.WAITED] = Praise(Feat.WAITED)
    earned[Feat.JOINED_IN] = Praise(Feat.JOINED_IN)
    return tuple(earned[feat] for feat in Feat if feat in earned)


def _shown(feat: Feat, play: Play, count: int = 0) -> Praise:
    """With the sets of the turn that show this feat."""
    story, skill = play.story, _SKILLS.get(feat)
    played = dict(zip(story.played, story.from_rack, strict=True))
    if feat is Feat.JOKER:
        rows = {place.set for place, tile in played.items() if tile.is_joker}
    elif feat in (Feat.GROUP, Feat.RUN):
        rows = {row for row in story.new_sets if play.kinds[row] == feat.value}
    else:
        rows = {row for deed in story.deeds if deed.tactic.value == skill for row in deed.after}
    rows = rows or {place.set for place in played}
    own = tuple(tile for place, tile in played.items() if place.set in rows)
    return Praise(feat, count, tuple(play.after[row] for row in sorted(rows)), own)
