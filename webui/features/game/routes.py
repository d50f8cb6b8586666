"""The game's pages, and the routes of a game as a whole."""

from dataclasses import replace
from http import HTTPStatus

from flask import Response, abort, render_template, request, url_for

from engine import PRESETS, Rules
from webui.features.game import photo_routes, turn_routes
from webui.features.game.requests import change_body, load_for_change, upload
from webui.referee.game import evidence, history, seeing
from webui.referee.game.learning import keep_profiles_up
from webui.referee.game.setups import setup_after, setup_of, with_box
from webui.referee.game.views import game_answer
from webui.referee.hosting.deal import Deal
from webui.referee.settings.household import household_in
from webui.referee.teaching.faces import PICTURES
from webui.schema.games import (
    AreaChange,
    BoxChange,
    Damage,
    Dispute,
    GameHistory,
    GameId,
    GameList,
    GameState,
    Hosting,
    NewGame,
)
from webui.schema.hearings import RefusedMove
from webui.schema.tables import Options
from webui.schema.turns import Side
from webui.server.web import (
    Feature,
    Tab,
    announces,
    changes,
    children,
    feature_blueprint,
    games,
    household_store,
    json_body,
    live_tables,
)
from webui.storage.games.records import Snapshot, new_record
from webui.words.i18n import _

blueprint = feature_blueprint("game")
blueprint.register_blueprint(turn_routes.blueprint)
blueprint.register_blueprint(photo_routes.blueprint)
announces(blueprint, "/api/games/{game_id}")
FEATURE = Feature(blueprint, Tab("game.lobby", "players", lambda: _("Play")))

#: Unless more are asked for: about a month of evenings.
GAMES_LISTED = 50
#: More than any family plays, and within what SQLite can count.
MOST_LISTED = 10**9


@blueprint.get("/")
def lobby() -> str:
    boxes = {
        rules.name: {"hand": rules.hand, "most": rules.max_players, "tiles": len(rules.box)}
        for rules in map(Rules.preset, PRESETS)
    }
    facts = {"boxes": boxes, "pictures": PICTURES}
    return render_template("game/lobby.html", facts=facts)


@blueprint.get("/games/<game_id>")
def page(game_id: str) -> str:
    record = games().load(game_id)
    setup = record.setup.settings
    most = {name: Rules.preset(name).max_players for name in PRESETS}
    facts = {"hand": setup.rules.hand, "box": len(setup.rules.box), "most": most}
    return render_template("game/page.html", game=game_answer(record), facts=facts)


@blueprint.post("/api/games")
def create() -> tuple[GameId, int]:
    asked = change_body(NewGame)
    seen, shots = None, list[Snapshot]()
    if asked.given:
        seen, shots = seeing.pictured(seeing.given(asked), asked, upload, asked.area)
    record = games().create(new_record(setup_of(asked, seen, children()), asked.area), *shots)
    return _hosted(record.id, asked.deal), HTTPStatus.CREATED


@blueprint.get("/api/games")
def latest() -> GameList:
    most = min(max(request.args.get("most", GAMES_LISTED, type=int), 1), MOST_LISTED)
    listed, damaged = games().latest(most + 1)
    return GameList(
        games=tuple(
            replace(game_answer(one), changed=round(at), on_a_screen=_is_on_a_screen(one.id))
            for one, at in listed[:most]
        ),
        damaged=tuple(Damage(id=one.game_id, message=one.message) for one in damaged),
        more=len(listed) + len(damaged) > most,
    )


def _is_on_a_screen(game_id: str) -> bool:
    return changes().is_watched(f"/api/games/{game_id}")


@blueprint.get("/api/games/<game_id>")
def show(game_id: str) -> GameState:
    return game_answer(games().load(game_id))


@blueprint.delete("/api/games/<game_id>")
def delete(game_id: str) -> tuple[str, int]:
    keep_profiles_up(games(), children())  # what a child earned in it stays
    games().delete(game_id)
    return "", HTTPStatus.NO_CONTENT


@blueprint.post("/api/games/<game_id>/again")
def play_again(game_id: str) -> GameId:
    record, asked = games().load(game_id), json_body(Hosting)
    household = household_in(household_store())
    options = Options.of(household.settings) if asked.deal and household.chosen else None
    setup = setup_after(record.setup, children(), options)
    return _hosted(games().sequel(record, setup), asked.deal)


def _hosted(game_id: str, deal: bool) -> GameId:
    if deal:
        table = live_tables().get(url_for("game.page", game_id=game_id))
        table.deal = Deal(choose_box=not household_in(household_store()).chosen)
    return GameId(id=game_id)


@blueprint.post("/api/games/<game_id>/area")
def mark_area(game_id: str) -> GameState:
    record, asked = load_for_change(game_id, AreaChange)
    return game_answer(games().save(replace(record, area=asked.area)))


@blueprint.post("/api/games/<game_id>/box")
def change_box(game_id: str) -> GameState:
    return game_answer(games().save(with_box(*load_for_change(game_id, BoxChange))))


@blueprint.get("/api/games/<game_id>/table")
def table(game_id: str) -> Side:
    record = games().load(game_id)
    return evidence.side_at(record, len(record.entries), games().lost_pictures(record))


@blueprint.get("/api/games/<game_id>/history")
def lines(game_id: str) -> GameHistory:
    return history.history(games().load(game_id))


@blueprint.get("/api/games/<game_id>/history/<int:number>")
def dispute(game_id: str, number: int) -> Dispute:
    record = games().load(game_id)
    if not 1 <= number <= len(record.entries):
        abort(404)
    return history.dispute(record, number, games().lost_pictures(record))


@blueprint.get("/api/games/<game_id>/refused/<int:number>")
def refused(game_id: str, number: int) -> RefusedMove:
    record = games().load(game_id)
    if not 1 <= number <= len(record.refusals):
        abort(404)
    return history.refused_move(record, number, games().lost_pictures(record))


@blueprint.get("/api/games/<game_id>/pictures/<int(max=9007199254740991):picture_id>")
def picture(game_id: str, picture_id: int) -> Response:
    return Response(games().jpeg(game_id, picture_id) or abort(404), mimetype="image/jpeg")
