"""What the networks are trained on can still be made."""

import numpy as np

from training.examples import CROPS_A_VIEW, KIND, box_examples
from training.render.crowds import two_views
from vision._nets import nets
from vision._nets.crops import KEPT_CROP


def test_a_rendered_box_gives_crops_of_faces_and_of_what_is_no_tile():
    rng = np.random.default_rng(0)
    box, scenes = two_views(rng)
    examples = box_examples(rng, [[scene] for scene in scenes], None, box.design)
    assert examples.crops.shape == (2 * CROPS_A_VIEW, KEPT_CROP, KEPT_CROP, 3)
    assert (examples.labels[:, KIND] < nets.FACE_DOWN).any()
    assert (examples.labels[:, KIND] == nets.NOT_A_TILE).any()
