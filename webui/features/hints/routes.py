"""The whisper's page, and the routes of hints."""

from flask import render_template, url_for

from webui.referee.game.views import game_answer
from webui.referee.teaching import hints, racks, seats
from webui.schema.hints import (
    Allowance,
    Asker,
    Hinted,
    HintRequest,
    Peek,
    RackSight,
    SeatAsked,
    SeatPosition,
    SeenRack,
)
from webui.server.web import Feature, children, feature_blueprint, games, json_body, live_tables

blueprint = feature_blueprint("hints")
FEATURE = Feature(blueprint)


@blueprint.get("/games/<game_id>/whisper")
def page(game_id: str) -> str:
    return render_template("hints/page.html", facts={"game": game_answer(games().load(game_id))})


@blueprint.post("/api/games/<game_id>/position")
def position(game_id: str) -> SeatPosition:
    record = games().load(game_id)
    live = live_tables().get(url_for("game.page", game_id=record.id))
    return seats.position(record, live, json_body(SeatAsked))


@blueprint.post("/api/hints/racks")
def find_rack() -> SeenRack:
    return racks.rack_in(json_body(RackSight))


@blueprint.post("/api/hints/peeks")
def peek() -> Peek:
    return hints.peek(children(), json_body(HintRequest))


@blueprint.post("/api/hints/allowance")
def allowance() -> Allowance:
    return hints.allowance(children(), json_body(Asker))


@blueprint.post("/api/hints")
def give() -> Hinted:
    return hints.give(children(), json_body(HintRequest))
