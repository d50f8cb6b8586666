from collections import Counter
from itertools import combinations, product

import pytest

from engine import JOKER, InputError, Reason, Rules, judge_table, parse_table, parse_tiles
from engine.play.story import tell
from engine.teaching.lessons import (
    KINDS,
    Lesson,
    Task,
    TaskKind,
    check,
    example,
    lesson_for,
    make_task,
    mark_at_rest,
)
from tests.engine.oracle import EVERY_RULES, every_set, flat, key

EVERY_TASK = [(lesson, kind) for lesson in Lesson for kind in KINDS[lesson]]


@pytest.mark.parametrize("kind", TaskKind)
def test_a_thousand_tasks_can_be_solved_with_the_box(kind):
    lessons = [lesson for lesson in Lesson if kind in KINDS[lesson]]
    boxes = {rules: Counter(rules.box) for rules in EVERY_RULES}
    for seed in range(1000):
        rules = EVERY_RULES[seed // len(lessons) % len(EVERY_RULES)]
        task = make_task(lessons[seed % len(lessons)], kind, rules, seed)
        at_hand, worth = Counter(flat(task.table) + task.rack), every_set(rules)
        assert all(count <= boxes[rules][tile] for tile, count in at_hand.items())
        if kind is TaskKind.IS_SET:
            least = rules.opening_points if task.lesson is Lesson.OPENING else 0
            assert task.solution == (worth.get(key(task.table[0]), -1) >= least)
        elif kind is TaskKind.MISSING:
            lying = [tile for tile in task.table[0] if not tile.is_joker]
            assert task.solution in task.rack
            assert key([*lying, task.solution]) in worth
        else:
            assert Counter(flat(task.solution)) <= at_hand
            assert all(key(tiles) in worth for tiles in task.solution)


@pytest.mark.parametrize(
    ("lesson", "kind", "table", "rack", "answer", "miss"),
    [
        ("groups", "make", "", "R1 B1 G1", "Y9 B9 J", None),
        ("groups", "make", "", "R1 B1 G1", "R1 R2 R3", "other_kind"),
        ("groups", "make", "", "R1 B1 G1", "R1 B1", "breaks_a_rule"),
        ("runs", "make", "", "R1 R2 R3", "", "nothing_laid"),
        ("joker", "make", "", "R1 R2 J", "R1 R2 R3", "other_kind"),
        ("opening", "make", "R8 B8 Y8", "G8 B1 B2 B3", "R8 B8 Y8 G8", "breaks_a_rule"),
        ("opening", "make", "R8 B8 Y8", "G8 B1 B2 B3", "R8 B8 Y8 | B3 B2 B1", None),
        ("runs", "missing", "R4 R5", "R3", "R4 R5 R6", None),
        ("runs", "missing", "R4 R5", "R3", "B4 B5 B6", "other_tiles"),
        ("joker", "missing", "R1 B1 J", "G1", "R1 B1 Y1", None),
        ("joker", "missing", "B4 B5 J", "B6", "B3 B4 B5", None),
        ("joker", "missing", "R4 R5 J", "R6", "R4 R5 J", "nothing_laid"),
        ("runs", "mend", "B6 B7 B9", "B8", "B5 B6 B7", None),
        ("runs", "mend", "B6 B7 B9", "B8", "R1 R2 R3", "other_tiles"),
        ("free_joker", "play", "R3 J R5", "R4 B1 B2", "R3 R4 R5 | J B2 B1", None),
        ("free_joker", "play", "R3 J R5", "R4 B1 B2", "R3 R4 R5 J", "tiles_left"),
        ("add", "play", "R3 R4 R5", "R6", "R2 R3 R4 R5", "other_tiles"),
    ],
)
def test_any_right_answer_counts(lesson, kind, table, rack, answer, miss):
    task = Task(
        lesson=Lesson(lesson),
        kind=TaskKind(kind),
        rules=Rules(),
        table=parse_table(table),
        rack=parse_tiles(rack),
        solution=(),
    )
    assert check(task, parse_table(answer)).miss == miss


def ways_to_obey(task):
    """Every answer that does to the letter what the task's sentence asks, with its own tiles."""
    if task.kind is TaskKind.IS_SET:
        return [True, False]
    if task.kind is TaskKind.MISSING:
        return task.rack
    if task.kind is TaskKind.MAKE:
        return [(*task.table, three) for three in combinations(task.rack, 3)]
    if task.kind is TaskKind.PLAY:
        tactics = tell(task.table, task.solution).tactics
        return [task.solution] if tactics == (task.lesson.value,) else []
    (lying,) = task.table
    kept = [lying] if task.change == "add" else combinations(lying, len(lying) - 1)
    added = [()] if task.change == "remove" else combinations(task.rack, 1)
    return [(old + new,) for old, new in product(kept, added)]


def is_as_asked(task, answer):
    """What a grown-up who has only heard the sentence would say."""
    worth = every_set(task.rules)
    least = task.rules.opening_points if task.lesson is Lesson.OPENING else 0
    if task.kind is TaskKind.IS_SET:
        return answer == (worth.get(key(task.table[0]), -1) >= least)
    if task.kind is TaskKind.MISSING:
        lying = [tile for tile in task.table[0] if not tile.is_joker]
        return key([*lying, answer]) in worth or key([*task.table[0], answer]) in worth
    made = answer[-1]
    of_the_lesson = task.kind is not TaskKind.MAKE or {
        Lesson.GROUPS: len({tile.number for tile in made}) == 1,
        Lesson.RUNS: len({tile.ink for tile in made}) == 1,
        Lesson.JOKER: JOKER in made,
    }.get(task.lesson, True)
    is_valid = all(key(tiles) in worth for tiles in answer)
    return is_valid and of_the_lesson and worth[key(made)] >= least


@pytest.mark.parametrize(("lesson", "kind"), EVERY_TASK)
def test_doing_as_told_can_be_right_and_nothing_right_is_marked_wrong(lesson, kind):
    for seed in range(2 * len(EVERY_RULES)):
        task = make_task(lesson, kind, EVERY_RULES[seed // 2], seed)
        marks = [(check(task, way).right, is_as_asked(task, way)) for way in ways_to_obey(task)]
        assert (True, True) in marks, task
        assert all(marked == deserved for marked, deserved in marks), task


def test_seed_decides_the_task():
    first, again = ([make_task("runs", "mend", Rules(), seed) for seed in range(10)] for _ in "12")
    assert first == again
    assert len(set(first)) > 5


@pytest.mark.parametrize("mistake", [Reason.GAP, Reason.REPEATED_COLOUR, Reason.WRAPS_AROUND])
def test_a_mistake_comes_round_again(mistake):
    task = make_task(lesson_for(mistake), TaskKind.MEND, Rules(), 5, mistake=mistake)
    assert judge_table(task.table).reason is mistake


@pytest.mark.parametrize("lesson", Lesson)
def test_example_plays_out_its_lesson(lesson):
    task, shown = example(lesson, Rules.preset("kids-small"))
    assert check(task, tuple(filter(None, shown.steps[-1].table))).right
    assert shown.story.tactics == ((lesson.value,) if task.kind is TaskKind.PLAY else ())


def test_senseless_request_is_refused():
    with pytest.raises(InputError, match="no task"):
        make_task(Lesson.SPLIT, TaskKind.IS_SET, Rules(), 0)
    with pytest.raises(InputError, match="kind of answer"):
        check(make_task(Lesson.SPLIT, TaskKind.PLAY, Rules(), 0), True)


@pytest.mark.parametrize(
    ("lesson", "kind", "given", "rack", "solution", "lying", "miss"),
    [
        ("runs", "make", "", "", "", "R1 R2 | B7", "no mark"),
        ("runs", "make", "", "", "", "B7 | R1 R2 R3 | G1 G9", None),
        ("runs", "make", "", "", "", "R1 R2 R4", "breaks_a_rule"),
        ("runs", "mend", "B6 B7 B9", "B8", "B6 B7 B8 B9", "B6 B7 B9 | B8", "no mark"),
        ("runs", "mend", "B6 B7 B9", "B8", "B6 B7 B8 B9", "R1 R2 R3", "no mark"),
        ("runs", "mend", "B6 B7 B9", "B8", "B6 B7 B8 B9", "B6 B7 R8 B9", "breaks_a_rule"),
        ("runs", "mend", "R3 B4 R5", "R4", "R3 R4 R5", "R3 R4 B4 R5", "no mark"),
        ("runs", "mend", "R3 B4 R5", "R4", "R3 R4 R5", "R3 R4 R5 | B4", None),
        ("opening", "make", "R8 B8 Y8", "G8 B1 B2 B3", "", "G8 | B1 B2 B3", None),
        ("opening", "make", "R8 B8 Y8", "G8 B1 B2 B3", "", "R8 B8 Y8 | G8 B1 B2 B3", "no mark"),
        ("free_joker", "play", "R3 J R5", "R4 B1 B2", "", "R3 J R5 | R4 B1 B2", "no mark"),
        ("free_joker", "play", "R3 J R5", "R4 B1 B2", "", "R3 R4 R5 | J | B1 B2", "no mark"),
        ("free_joker", "play", "R3 J R5", "R4 B1 B2", "", "R3 B1 R5 | R4 B2 J", "breaks_a_rule"),
        ("free_joker", "play", "R3 J R5", "R4 B1 B2", "", "R3 R4 R5 | J B1 B2 | Y1 Y2", None),
    ],
)
def test_real_tiles_are_marked_only_once_they_are_an_answer(
    lesson, kind, given, rack, solution, lying, miss
):
    task = Task(
        lesson=Lesson(lesson),
        kind=TaskKind(kind),
        rules=Rules(),
        table=parse_table(given),
        rack=parse_tiles(rack),
        solution=parse_table(solution),
    )
    mark = mark_at_rest(task, parse_table(lying))
    assert (mark.miss if mark else "no mark") == miss


@pytest.mark.parametrize(("lesson", "kind"), [task for task in EVERY_TASK if task[1] != "is_set"])
def test_laying_out_a_task_as_shown_is_no_mistake(lesson, kind):
    for seed in range(20):
        task = make_task(lesson, kind, Rules(), seed)
        mark = mark_at_rest(task, (*task.table, task.rack) if task.table else ())
        assert mark is None or mark.right, task
