"""The hint page and its route. Only the number of hints that a child has had is kept."""

from flask import render_template

from engine import format_table, format_tiles
from engine.teaching.hints import Hint, hint
from webui.referee.position import impossible_tiles_named, position_from
from webui.referee.tasks import steps_json
from webui.referee.verdicts import Json
from webui.schema.fields import optional
from webui.server.web import Feature, children, feature_blueprint, json_fields
from webui.storage.children import Child, refuse_without_hints
from webui.words.sentences import tile_names

blueprint = feature_blueprint("hints")
FEATURE = Feature(blueprint)


@blueprint.get("/learn/hint")
def page() -> str:
    return render_template("hints/page.html")


@blueprint.post("/api/hints/allowance")
def allowance() -> Json:
    """Asked first, so that no child taps in a whole rack only to be refused."""
    child = _player(optional(json_fields(), "player", str))
    return {"hints_left": child.hints_left if child else None}


@blueprint.post("/api/hints")
def give() -> Json:
    fields = json_fields()
    at, child = position_from(fields), _player(optional(fields, "player", str))
    if child:
        refuse_without_hints(child)
    with impossible_tiles_named(tile_names):
        simplest = hint(at.table, at.rack, at.rules, opened=at.opened)
        best = simplest and hint(at.table, at.rack, at.rules, opened=at.opened, best=True)
    if child and simplest:
        child = children().spend_hint(child.id)
    is_better = simplest and best and len(best.move.play) > len(simplest.move.play)
    return {
        "simplest": simplest and _hint_json(simplest),
        "best": _hint_json(best) if best and is_better else None,
        "hints_left": child.hints_left if child else None,
    }


def _player(name: str | None) -> Child | None:
    return children().called(name) if name else None


def _hint_json(found: Hint) -> Json:
    return {
        "tile": str(found.tile),
        "look_at": found.look_at,
        "partners": [str(tile) for tile in found.partners],
        "steps": steps_json(found.steps),
        "play": format_tiles(found.move.play),
        "table": format_table(found.move.table),
    }
