from collections import Counter

import pytest

from engine import InputError, Reason, Rules, judge_table, parse_table, parse_tiles
from engine.teaching.lessons import (
    KINDS,
    Lesson,
    Task,
    TaskKind,
    check,
    example,
    lesson_for,
    make_task,
)
from tests.engine.oracle import EVERY_RULES, every_set, flat, key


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


def test_wrong_choices_are_wrong():
    task = make_task(Lesson.GROUPS, TaskKind.MISSING, Rules(), 1)
    assert [tile for tile in task.rack if check(task, tile).right] == [task.solution]
    question = make_task(Lesson.RUNS, TaskKind.IS_SET, Rules(), 1)
    assert check(question, not question.solution).miss == "wrong_guess"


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
