"""What a child's answers add to their profile, and that profile as pages show it."""

from engine import Reason
from engine.teaching.lessons import Lesson, Mark, Miss, Task, TaskKind, lesson_for
from engine.teaching.needs import outlook
from engine.teaching.puzzles import level_at
from engine.teaching.rounds import TaskKey
from webui.referee.teaching import tasks
from webui.schema.children import MistakeMade, Profile
from webui.schema.lessons import Marked
from webui.storage.children import Child, Children
from webui.words import lessons as words
from webui.words.problems import Problem

#: Pressing the button too soon, or stopping half way, tells nothing of what a child knows.
_TOO_EARLY = (Miss.NOTHING_LAID, Miss.TILES_LEFT)


def remembered(
    children: Children, child: Child | None, key: TaskKey, task: Task, mark: Mark
) -> Marked:
    try:
        if child:
            _remember(children, child, key, mark)
    except Problem as problem:
        # A full disk is no reason to keep the explanation from the child.
        return tasks.marked(task, mark, not_stored=problem.message)
    return tasks.marked(task, mark)


def _remember(children: Children, child: Child, key: TaskKey, mark: Mark) -> None:
    reason = mark.verdict.reason
    overlooked = key.kind is TaskKind.IS_SET or mark.miss is Miss.BREAKS_A_RULE
    if mark.right and key.mistake:
        children.note_review(child.id, key.mistake)
    elif not mark.right and overlooked and reason and lesson_for(reason):
        children.note_mistake(child.id, reason)
    if mark.right or (mark.miss not in _TOO_EARLY and reason is not Reason.NOTHING_PLAYED):
        children.note_chance(child.id, [key.lesson], missed=not mark.right)


def profile(child: Child) -> Profile:
    can, coming = outlook(child.needs, {*child.stars, *child.stickers})
    return Profile(
        id=child.id,
        name=child.name,
        picture=child.picture,
        stars=child.stars,
        mastered=tuple(lesson for lesson in Lesson if child.has_mastered(lesson)),
        stickers=child.stickers,
        puzzle_level=level_at(child.puzzle_steps),
        mistakes=tuple(
            MistakeMade(
                reason=one.reason,
                made=one.made,
                due=one.due,
                message=words.mistake_name(one.reason),
            )
            for one in child.mistakes
        ),
        hint_limit=child.hint_limit,
        hints_today=child.hints_today,
        hints_left=child.hints_left,
        little=child.little,
        small_hand=child.small_hand,
        next=coming,
        outlook=words.outlook(child.name, can, coming),
    )
