import pytest

from training.render.fonts import MissingFonts, families
from vision import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def held_out_fonts():
    try:
        families(held_out=True)
    except MissingFonts as error:
        pytest.skip(str(error))
