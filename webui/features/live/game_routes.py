"""The routes that only a game's live table has."""

from io import BytesIO

from flask import send_file
from werkzeug import Response

from webui.features.live.state import told
from webui.features.live.table import table_at
from webui.referee.following.live import LiveGame
from webui.referee.following.saving import saved_file
from webui.referee.game.views import game_answer
from webui.referee.hosting.deal import Deal
from webui.referee.hosting.seats import swapped
from webui.schema.games import GameState
from webui.schema.live import (
    DealRequest,
    LiveState,
    RackCounts,
    SeatSwap,
)
from webui.schema.tables import Options
from webui.server.web import (
    Routes,
    announces,
    games,
    json_body,
)
from webui.words.problems import stale

blueprint = Routes("game", __name__)


announces(blueprint, "/api/games/{game_id}")


@blueprint.post("/api/games/<game_id>/live/counts")
def count(game_id: str) -> GameState:
    said = json_body(RackCounts)
    if not isinstance(game := table_at(Options(), f"games/{game_id}/live").live.follower, LiveGame):
        raise stale()
    return game_answer(game.count(said.counts, said.to_play))


@blueprint.post("/api/games/<game_id>/live/deal")
def lead_deal(game_id: str) -> LiveState:
    said, table = json_body(DealRequest), table_at(Options(), f"games/{game_id}/live")
    deal = table.live.deal or Deal(choose_box=False)
    deal.tell(games(), games().load(game_id), said.step, said.rules, said.starter)
    table.live.deal = deal
    return told(table, "")


@blueprint.post("/api/games/<game_id>/live/seats")
def swap_seats(game_id: str) -> GameState:
    said = json_body(SeatSwap)
    return game_answer(games().save(swapped(games().load(game_id), said.seat, said.other)))


@blueprint.get("/api/games/<game_id>/live/recording")
def recording(game_id: str) -> Response:
    record = games().load(game_id)
    file = BytesIO(saved_file(games(), record))
    return send_file(file, as_attachment=True, download_name=f"rummy-game-{record.id}.zip")
