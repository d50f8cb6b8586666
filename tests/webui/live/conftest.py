import pytest

from training.render.videos import scripted_game

#: A first set, a wrong tile added to it, that put right, and the next player's set.
TABLES = ["", "R1 R2 R3", "R1 R2 R3 R5", "R1 R2 R3 R4", "R1 R2 R3 R4 | B7 R7 G7"]


@pytest.fixture(scope="session")
def tables():
    """Rendered stills of one table, by the tiles on it."""
    return dict(zip(TABLES, scripted_game(TABLES), strict=True))
