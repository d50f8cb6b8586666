"""A rendered video of two children who draw, sent to the referee frame by frame."""

import numpy as np
import pytest

from engine import parse_tiles
from tests.webui.game.test_hosting import film_states
from training.render.camera import Camera, add_grain
from training.render.paint import blur, to_bytes
from training.render.scenes import held_out_stage
from training.render.stage import Placed
from training.render.videos import Arm, Frame, Still, write_video

pytestmark = pytest.mark.thorough

#: Of arms that come from opposite sides.
SEEDS = {"A": 11, "B": 9}


def frames_of(reaches):
    """A capital takes a tile from the pile, and a small letter only touches it."""
    camera = Camera(960, 720, 52, tilt=0.15, focal_length=1.3)
    stage, rng = held_out_stage(np.random.default_rng(1), camera, 1), np.random.default_rng(3)
    laid = [Placed(tile, -6 + 1.06 * at, 0) for at, tile in enumerate(parse_tiles("R1 R2 R3"))]
    pile = [Placed(None, 1.7 * (at // 4) - 1, 1.8 * (at % 4) - 3, seed=at) for at in range(16)]

    def table():
        return blur(to_bytes(stage.shoot(laid + pile).picture), 0.7)

    shown = [now := table()] * 20
    for who in reaches:
        back = pile[0 if who in "Aa" else -1]
        spot = tuple(camera.project(np.array([[back.x, back.y]]))[0])
        still = Still(now, (), spot, camera.tile_width)
        arm = Arm(np.random.default_rng(SEEDS[who.upper()]), still)
        shown += [arm.over(now, reach) for reach in (0.2, 0.4, 0.6, 0.8, 1, 1, 1, 1, 1, 1)]
        if who.isupper():
            pile.remove(back)
            now = table()
        shown += [arm.over(now, reach) for reach in (1, 0.8, 0.6, 0.4, 0.2)] + [now] * 25
    return (Frame(add_grain(rng, pixels, 1.5), None) for pixels in shown)


@pytest.mark.parametrize(("reaches", "racks"), [("ABABAAB", [13, 12]), ("ABABAaB", [12, 12])])
def test_a_second_draw_is_caught_and_a_second_touch_is_not(
    client, paced_server, tmp_path, reaches, racks
):
    write_video(tmp_path / "draws.avi", frames_of(reaches))
    game = {"players": ["Ana", "Ben"], "table": "R1 R2 R3", "racks": [9, 9], "opened": [True] * 2}
    path = f"/api/games/{client.post('/api/games', json=game).json['id']}"
    said = {
        (one["seat"], one["message"]): None
        for state in film_states(client, paced_server, path, tmp_path / "draws.avi", 60)
        for one in state["following"].get("quarrels", [])
    }
    assert [player["tiles"] for player in client.get(path).json["players"]] == racks
    if not reaches.isupper():
        assert not said
        return
    # Of two players, it might have been the other's arm, until the other draws.
    assert list(said) == [
        (None, "I am not sure what happened there. Shall we watch the replay?"),
        (0, "Ana, one tile is enough. Put one back on the pile."),
    ]
    replay = client.post(f"{path}/live/replay", json={"quarrel": 1}).json
    assert replay["rules"] == ["In a turn you draw only one tile."]
    assert replay["clip"]["frames"][-1]["seconds"] > 5  # both draws
