"""The Learn tab: its pages, the lessons and the children."""

from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

from flask import render_template

from engine.play.deal import SMALL_HAND
from engine.teaching.lessons import KINDS, Lesson, TaskKind, check
from engine.teaching.puzzles import LEVELS
from engine.teaching.rounds import plan, stars_for
from webui.features.lessons import puzzles, table_games
from webui.referee.game.learning import keep_profiles_up
from webui.referee.game.setups import MAX_NAME, checked_name
from webui.referee.settings.options import rules_of
from webui.referee.teaching import tasks
from webui.referee.teaching.faces import PICTURES, first_free
from webui.referee.teaching.progress import profile, remembered
from webui.schema.children import UNCHANGED, ChildChange, NewChild, Profile, Profiles
from webui.schema.lessons import (
    AnswerRequest,
    Glance,
    LessonPlan,
    LessonRequest,
    Marked,
    RestingTiles,
    StarsEarned,
    StarsRequest,
)
from webui.schema.parsing import not_one_of
from webui.server.web import (
    Feature,
    Tab,
    changes,
    children,
    feature_blueprint,
    games,
    json_body,
    json_fields,
)
from webui.storage.children import Child
from webui.words import lessons as words
from webui.words.i18n import _
from webui.words.problems import Problem

blueprint = feature_blueprint("lessons")
FEATURE = Feature(blueprint, Tab("lessons.page", "star", lambda: _("Learn")))
blueprint.register_blueprint(puzzles.blueprint)
blueprint.register_blueprint(table_games.blueprint)


@blueprint.get("/learn")
def page() -> str:
    return render_template("lessons/page.html", facts=_facts())


@blueprint.get("/learn/progress")
def progress() -> str:
    return render_template("lessons/progress.html", facts=_facts())


@blueprint.post("/api/lessons")
def start_lesson() -> LessonPlan:
    asked = json_body(LessonRequest)
    if asked.child is not None:
        keep_profiles_up(games(), children())
    rules, lesson, child = rules_of(asked), asked.lesson, _child(asked.child)
    seed = tasks.seed_or_random(asked.seed)
    keys = plan(lesson, seed, child.due, child.begun) if child else plan(lesson, seed)
    return LessonPlan(
        title=words.title(lesson),
        example=tasks.worked_example(lesson, rules, seed - 1),
        tasks=tuple(tasks.asked_task(key, rules) for key in keys),
    )


@blueprint.post("/api/lessons/answers")
def mark_answer() -> Marked:
    key, given = tasks.key_from(json_fields()), json_body(AnswerRequest)
    child, task = _child(given.child), key.task(rules_of(given))
    mark = check(task, tasks.answer_in(given, task))
    return remembered(children(), child if given.first_try else None, key, task, mark)


@blueprint.post("/api/lessons/looks")
def mark_resting_tiles() -> Glance:
    key, given = tasks.key_from(json_fields()), json_body(RestingTiles)
    if key.kind is TaskKind.IS_SET:
        raise not_one_of("kind", (kind for kind in KINDS[key.lesson] if kind is not key.kind))
    child, task = _child(given.child) if given.first_try else None, key.task(rules_of(given))
    mark, unclear = tasks.at_rest(task, given.sets)
    marked = remembered(children(), child, key, task, mark) if mark else None
    return Glance(mark=marked, unclear=unclear)


@blueprint.post("/api/lessons/stars")
def finish_lesson() -> StarsEarned:
    asked = json_body(StarsRequest)
    stars = stars_for(asked.slips)
    if child := _child(asked.child):
        children().award(child.id, asked.lesson, stars)
    return StarsEarned(stars=stars)


@blueprint.get("/api/children")
def list_children() -> Profiles:
    keep_profiles_up(games(), children())
    return Profiles(children=tuple(map(profile, children().all())))


@blueprint.post("/api/children")
def add_child() -> tuple[Profile, int]:
    new = json_body(NewChild)
    name = checked_name(new.name.strip())
    picture = new.picture or first_free([child.picture for child in children().all()])
    if picture not in PICTURES:
        raise not_one_of("picture", PICTURES)
    return profile(children().add(name, picture)), HTTPStatus.CREATED


@blueprint.post("/api/children/<int:child_id>")
def change_child(child_id: int) -> Profile:
    child, change = children().load(child_id), json_body(ChildChange)
    limit = child.hint_limit if change.hint_limit == UNCHANGED else change.hint_limit
    name = child.name if change.name is None else checked_name(change.name.strip())
    with suppress(Problem):  # An older game finds its children by the names that they had.
        games().migrate()
    keep_profiles_up(games(), children())
    little = child.little if change.little is None else change.little
    small = child.small_hand if change.small_hand is None else change.small_hand
    child = children().change(
        replace(child, name=name, hint_limit=limit, little=little, small_hand=small)
    )
    with suppress(Problem):  # Games that cannot be written keep the name that they have.
        for game_id in games().rename(child_id, name) if change.name else ():
            changes().announce(f"/api/games/{game_id}")
    return profile(child)


@blueprint.delete("/api/children/<int:child_id>")
def remove_child(child_id: int) -> tuple[str, int]:
    children().remove(child_id)
    return "", HTTPStatus.NO_CONTENT


def _facts() -> dict[str, object]:
    lessons = [{"name": lesson, "title": words.title(lesson)} for lesson in Lesson]
    return {
        "lessons": lessons,
        "levels": len(LEVELS),
        "pictures": PICTURES,
        "smallHand": SMALL_HAND,
        "longestName": MAX_NAME,
    }


def _child(child: int | None) -> Child | None:
    return None if child is None else children().load(child)
