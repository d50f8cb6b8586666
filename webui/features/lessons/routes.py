"""The Learn tab: its pages, the lessons and the children."""

import secrets
from http import HTTPStatus

from flask import render_template

from engine.teaching.lessons import Lesson, Mark, Miss, TaskKind, check, lesson_for
from engine.teaching.rounds import MOST_TASKS, TaskKey, plan, stars_for
from webui.referee import tasks
from webui.referee.game.setups import MAX_NAME, PICTURES, checked_name
from webui.referee.options import rules_from
from webui.referee.verdicts import Json
from webui.schema.fields import Fields, optional, required
from webui.server.web import Feature, Tab, children, feature_blueprint, json_fields
from webui.storage.children import Child
from webui.words import lessons as words
from webui.words.i18n import _
from webui.words.problems import Problem

blueprint = feature_blueprint("lessons")
FEATURE = Feature(blueprint, Tab("lessons.page", "star", lambda: _("Learn")))

#: Hints a day. Beyond this, a limit is no limit.
HIGHEST_HINT_LIMIT = 99
_SEEDS = 1 << 30


@blueprint.get("/learn")
def page() -> str:
    return render_template("lessons/page.html", facts=_facts())


@blueprint.get("/learn/progress")
def progress() -> str:
    return render_template("lessons/progress.html", facts=_facts())


@blueprint.post("/api/lessons")
def start_lesson() -> Json:
    fields = json_fields()
    rules, lesson = rules_from(fields), tasks.one_of(fields, "lesson", Lesson)
    child, seed = _child_from(fields), optional(fields, "seed", int)
    if seed is None:
        seed = secrets.randbelow(_SEEDS)
    keys = plan(lesson, seed, child.due, child.stars) if child else plan(lesson, seed)
    return {
        "title": words.title(lesson),
        "example": tasks.example_json(lesson, rules, seed - 1),
        "tasks": [tasks.task_json(key, rules) for key in keys],
    }


@blueprint.post("/api/lessons/answers")
def mark_answer() -> Json:
    fields = json_fields()
    key, child = tasks.key_from(fields), _child_from(fields)
    task = key.task(rules_from(fields))
    mark = check(task, tasks.answer_from(fields, task))
    answer = tasks.mark_json(task, mark)
    if child and optional(fields, "first_try", bool) is not False:
        try:
            _remember(child, key, mark)
        except Problem as problem:
            # A full disk is no reason to keep the explanation from the child.
            answer["not_stored"] = problem.message
    return answer


@blueprint.post("/api/lessons/stars")
def finish_lesson() -> Json:
    fields = json_fields()
    lesson, child = tasks.one_of(fields, "lesson", Lesson), _child_from(fields)
    stars = stars_for(_count(fields, "slips", most=MOST_TASKS))
    if child:
        children().award(child.id, lesson, stars)
    return {"stars": stars}


@blueprint.get("/api/children")
def list_children() -> Json:
    return {"children": [_child_json(child) for child in children().all()]}


@blueprint.post("/api/children")
def add_child() -> tuple[Json, int]:
    fields = json_fields()
    name = _name_from(fields)
    picture = optional(fields, "picture", str) or PICTURES[0]
    if picture not in PICTURES:
        raise tasks.not_one_of("picture", PICTURES)
    return _child_json(children().add(name, picture)), HTTPStatus.CREATED


@blueprint.post("/api/children/<int:child_id>")
def change_child(child_id: int) -> Json:
    fields, child = json_fields(), children().load(child_id)
    limit = child.hint_limit
    if fields.get("hint_limit") is not None:
        limit = _count(fields, "hint_limit", most=HIGHEST_HINT_LIMIT)
    elif "hint_limit" in fields:
        limit = None
    name = child.name if fields.get("name") is None else _name_from(fields)
    return _child_json(children().change(child_id, name, limit))


@blueprint.delete("/api/children/<int:child_id>")
def remove_child(child_id: int) -> tuple[str, int]:
    children().remove(child_id)
    return "", HTTPStatus.NO_CONTENT


def _facts() -> Json:
    lessons = [{"name": lesson, "title": words.title(lesson)} for lesson in Lesson]
    return {"lessons": lessons, "pictures": PICTURES, "longestName": MAX_NAME}


def _child_from(fields: Fields) -> Child | None:
    child = optional(fields, "child", int)
    return None if child is None else children().load(child)


def _name_from(fields: Fields) -> str:
    return checked_name(required(fields, "name", str).strip())


def _count(fields: Fields, name: str, *, most: int) -> int:
    count = required(fields, name, int)
    if not 0 <= count <= most:
        raise Problem("bad_field", _("“{name}” must be from 0 to {n}.", name=name, n=most))
    return count


def _remember(child: Child, key: TaskKey, mark: Mark) -> None:
    reason = mark.verdict.reason
    overlooked = key.kind is TaskKind.IS_SET or mark.miss is Miss.BREAKS_A_RULE
    if mark.right and key.mistake:
        children().note_review(child.id, key.mistake)
    elif not mark.right and overlooked and reason and lesson_for(reason):
        children().note_mistake(child.id, reason)


def _child_json(child: Child) -> Json:
    return {
        "id": child.id,
        "name": child.name,
        "picture": child.picture,
        "stars": child.stars,
        "mastered": [lesson for lesson in Lesson if child.has_mastered(lesson)],
        "mistakes": [
            {
                "reason": one.reason,
                "made": one.made,
                "due": one.due,
                "message": words.mistake_name(one.reason),
            }
            for one in child.mistakes
        ],
        "hint_limit": child.hint_limit,
        "hints_today": child.hints_today,
        "hints_left": child.hints_left,
    }
