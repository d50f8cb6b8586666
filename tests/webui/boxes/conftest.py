import shutil
from functools import cache
from pathlib import Path

import cv2
import pytest

from engine import parse_table
from training.render.scenes import laid_out_box

#: A box with large, clear digits, in good light.
CLEAR_BOX = 0
#: The sample of the stored format: a classic box called "Oma". Rendered tiles stand in for its own.
(FORMAT_1,) = (Path(__file__).parent / "format-1").glob("*.box")


@pytest.fixture(scope="session")
def box_photo(tmp_path_factory):
    """Renders a set-up photo, of the whole box or of some rows: `box_photo("R1 R2 | B1")`."""

    @cache
    def render(rows=None):
        scene = laid_out_box(CLEAR_BOX, rows and parse_table(rows))
        path = tmp_path_factory.mktemp("box") / "box.jpg"
        cv2.imwrite(str(path), scene.pixels)
        return path

    return render


@pytest.fixture
def oma(tmp_path):
    """The file of the box "Oma", in the data folder of `rummy`, `client` and `start_server`."""
    (tmp_path / "data" / "boxes").mkdir(parents=True)
    return Path(shutil.copy(FORMAT_1, tmp_path / "data" / "boxes"))
