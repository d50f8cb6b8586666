"""One go at a lesson: its tasks, the mistakes that come round again, and the stars it earns."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import cycle, islice

from engine import Reason, Rules
from engine.teaching.lessons import KINDS, Lesson, Task, TaskKind, lesson_for, make_task

MOST_STARS = 3
_FEWEST_TASKS = 3  # one right answer may be luck
_MOST_REVIEWS = 2  # six tasks is about as long as a six-year-old sits still
MOST_TASKS = max(map(len, KINDS.values())) + _MOST_REVIEWS


@dataclass(frozen=True, slots=True)
class TaskKey:
    """All that it takes to make a task again, so the server remembers no lesson in progress."""

    lesson: Lesson
    kind: TaskKind
    seed: int
    mistake: Reason | None = None

    def task(self, rules: Rules) -> Task:
        return make_task(self.lesson, self.kind, rules, self.seed, mistake=self.mistake)


def plan(
    lesson: Lesson, seed: int, mistakes: Iterable[Reason] = (), begun: Collection[Lesson] = ()
) -> list[TaskKey]:
    """Every kind of task that the lesson has, then a task for the first few `mistakes`.

    A mistake waits until its own lesson has been reached, or is among those `begun`.
    """
    kinds = islice(cycle(KINDS[lesson]), max(len(KINDS[lesson]), _FEWEST_TASKS))
    keys = [TaskKey(lesson, kind, seed + place) for place, kind in enumerate(kinds)]
    lessons = list(Lesson)
    known = {*lessons[: lessons.index(lesson) + 1], *begun}
    due = [(home, reason) for reason in mistakes if (home := lesson_for(reason)) and home in known]
    for home, reason in due[:_MOST_REVIEWS]:
        kind = TaskKind.MEND if TaskKind.MEND in KINDS[home] else KINDS[home][0]
        keys.append(TaskKey(home, kind, seed + len(keys), reason))
    return keys


def stars_for(slips: int) -> int:
    """A star less for each task that took a second try. Whoever finishes gets one."""
    return max(1, MOST_STARS - slips)
