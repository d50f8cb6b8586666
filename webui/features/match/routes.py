"""The page on which a child plays against the referee, and its routes. A child has one match."""

from http import HTTPStatus

from flask import render_template

from webui.referee.match import playing
from webui.referee.match.picture import HAND_SHARE
from webui.referee.settings.options import rules_of
from webui.schema.matches import MatchLook, MatchState, NewMatch
from webui.server.web import Feature, children, feature_blueprint, json_body

blueprint = feature_blueprint("match")
FEATURE = Feature(blueprint)


@blueprint.get("/learn/play")
def page() -> str:
    return render_template("match/page.html", facts={"handShare": HAND_SHARE})


@blueprint.post("/api/children/<int:child_id>/match")
def begin(child_id: int) -> tuple[MatchState, int]:
    asked = json_body(NewMatch)
    return playing.begin(children(), child_id, asked, rules_of(asked)), HTTPStatus.CREATED


@blueprint.get("/api/children/<int:child_id>/match")
def show(child_id: int) -> MatchState:
    return playing.as_it_stands(children(), children().matches.load(child_id))


@blueprint.post("/api/children/<int:child_id>/match/looks")
def take_look(child_id: int) -> MatchState:
    return playing.take_look(children(), child_id, json_body(MatchLook))
