"""Where the children's profiles meet the games at the table."""

from webui.referee.game.learning import keepsakes_of
from webui.schema.keepsakes import Keepsakes
from webui.server.web import Routes, children, games

blueprint = Routes("table_games", __name__)


@blueprint.post("/api/games/<game_id>/keepsakes")
def hand_out(game_id: str) -> Keepsakes:
    return keepsakes_of(games().load(game_id), games(), children())
