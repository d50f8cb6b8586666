"""Seeded tasks. Each is drawn at random, and drawn again until it is sound."""

from collections import Counter
from functools import partial
from random import Random

from engine._rules.errors import InputError
from engine._rules.patterns import is_set
from engine._rules.rules import Rules
from engine._rules.sets import judge_set
from engine._rules.tiles import JOKER, Place, Tile, tiles_on
from engine._rules.turns import judge_turn
from engine._rules.verdicts import Reason
from engine.play.story import tell
from engine.teaching.fixes import smallest_fix
from engine.teaching.hints import Hint, hint_for
from engine.teaching.lessons._checking import check
from engine.teaching.lessons._material import Dealer
from engine.teaching.lessons._tasks import KINDS, MISTAKES, Lesson, Task, TaskKind

_WRONG_CHOICES = 2  # enough to make it a choice, few enough for a small child to take in


def make_task(
    lesson: Lesson, kind: TaskKind, rules: Rules, seed: int, *, mistake: Reason | None = None
) -> Task:
    """A task that can be solved with the box of `rules`. `KINDS` says which kinds a lesson has.

    `mistake` makes an `IS_SET` or `MEND` task show that mistake, if the lesson and the box have
    it; so that the answer is not always no, a third of `IS_SET` tasks still show a good set.
    """
    lesson, kind = Lesson(lesson), TaskKind(kind)
    if kind not in KINDS[lesson]:
        raise InputError("unknown_task", kind, f"The lesson {lesson} has no task {kind}.")
    dealer = Dealer(rules, Random(f"{lesson} {kind} {seed}"))
    possible = [reason for reason in MISTAKES.get(lesson, ()) if _can_occur(reason, rules)]
    shown = None
    if kind is TaskKind.MEND or (
        kind is TaskKind.IS_SET and dealer.random.random() < (2 / 3 if mistake else 1 / 2)
    ):
        shown = mistake if mistake in possible else dealer.random.choice(possible)
    while True:
        task = _draw(lesson, kind, dealer, shown)
        if task and _fits_the_box(task) and check(task, task.solution).right:
            return task


def example(lesson: Lesson, rules: Rules, seed: int = 0) -> tuple[Task, Hint]:
    """A task to show before any is set, with its solution tile by tile in `Hint.steps`."""
    task = make_task(lesson, KINDS[lesson][0], rules, seed)
    assert isinstance(task.solution, tuple)  # Every lesson's first kind is answered with a table.
    return task, hint_for(task.table, task.solution)


def _draw(lesson: Lesson, kind: TaskKind, dealer: Dealer, mistake: Reason | None) -> Task | None:
    rules = dealer.rules
    task = partial(Task, lesson=lesson, kind=kind, rules=rules)
    if kind is TaskKind.PLAY:
        table, rack, after = dealer.position(lesson)
        if [tactic.value for tactic in tell(table, after).tactics] != [lesson.value]:
            return None
        # A tile that could simply be added would draw the eye away from the tactic.
        if lesson in (Lesson.RECOMBINE, Lesson.SPLIT) and any(
            is_set((*table[0], tile), rules) for tile in rack
        ):
            return None
        return task(table=table, rack=dealer.shuffled(rack), solution=after)

    if kind is TaskKind.MAKE:
        made = dealer.good_set(lesson, 3)
        table = (dealer.good_set(lesson, 3),) if lesson is Lesson.OPENING else ()
        lures = dealer.near(table[0] if table else made, _WRONG_CHOICES)
        return task(table=table, rack=dealer.shuffled(made + lures), solution=(*table, made))

    if kind is TaskKind.MISSING:
        return _missing(lesson, dealer, task)
    if mistake is None:
        return task(table=(dealer.good_set(lesson),), solution=True)

    tiles = dealer.bad_set(lesson, mistake)
    if judge_turn((), (tiles,), rules, opened=lesson is not Lesson.OPENING).reason is not mistake:
        return None
    if kind is TaskKind.IS_SET:
        return task(table=(tiles,), solution=False)
    fix = smallest_fix(tiles, rules)
    assert fix  # The tiles were just judged invalid.
    if max(len(fix.add), len(fix.remove)) != 1:
        return None
    lures = dealer.near(tiles + fix.add, _WRONG_CHOICES) if fix.add else ()
    rack = dealer.shuffled(fix.add + lures)
    return task(table=(tiles,), rack=rack, change=fix.change, solution=fix.result)


def _missing(lesson: Lesson, dealer: Dealer, task: partial[Task]) -> Task | None:
    whole = dealer.good_set(lesson, 4 if lesson is Lesson.ADD else None)
    if lesson is Lesson.JOKER:
        lying, hole = whole, whole.index(JOKER)
        right = judge_set(whole, dealer.rules).jokers[0][0]
    else:
        hole = dealer.random.choice((0, 3) if lesson is Lesson.ADD else range(len(whole)))
        lying, right = whole[:hole] + whole[hole + 1 :], whole[hole]
        if lesson is not Lesson.ADD and is_set(lying, dealer.rules):
            return None
    lures = dealer.near((*lying, right), _WRONG_CHOICES)
    rack = dealer.shuffled((right, *lures))
    made = task(table=(lying,), rack=rack, hole=Place(0, hole), solution=right)
    is_fair = not any(
        check(made, lure).right or is_set((*lying, lure), dealer.rules) for lure in lures
    )
    return made if is_fair else None


def _can_occur(mistake: Reason, rules: Rules) -> bool:
    return {
        Reason.REPEATED_COLOUR: rules.copies > 1,
        Reason.REPEATED_NUMBER: rules.copies > 1,
        Reason.WRAPS_AROUND: not rules.wraps,
        Reason.TOO_MANY_JOKERS: rules.one_joker,
        Reason.NOT_OPENED: rules.opening_points > 0,
    }.get(mistake, True)


def _fits_the_box(task: Task) -> bool:
    counts: Counter[Tile] = Counter(tiles_on(task.table) + task.rack)
    return all(count <= task.rules.copies_of(tile) for tile, count in counts.items())
