"""A learned box's own pictures settle what the network leaves open."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from training.measure import as_photo
from training.render.scenes import laid_out_box, table_scene
from vision._box.match import Matcher
from vision._nets.classify import Classifier, close_look, normalised
from vision._nets.nets import INKS, Net
from vision._shapes import frames_of


@pytest.mark.usefixtures("held_out_fonts")
@pytest.mark.parametrize("make", [27, 28])
def test_pictures_overrule_a_network_that_leans_the_wrong_way(reader, make):
    box = reader.learn(as_photo(laid_out_box(make))).box
    scene = table_scene(1, make)
    numbered = [(tile, quad) for tile, quad in scene.shot.tiles if tile and not tile.is_joker][:12]
    tiles, quads = zip(*numbered, strict=True)
    look = partial(close_look, Net("close"))
    guesses = Classifier(look, look).classify(scene.pixels, frames_of(np.array(quads)))
    symbols = np.zeros_like(guesses.symbols)
    for chances, tile in zip(symbols, tiles, strict=True):
        chances[tile.number, 0], chances[tile.number % 10 + 1, 0] = 0.4, 0.6
    inks = normalised(np.array([[1 + (ink != t.ink) / 2 for ink in INKS] for t in tiles]))
    torn = replace(guesses, frames=frames_of(np.array(quads)), symbols=symbols, inks=inks)

    settled = Matcher(box).compare(scene.pixels, torn, np.full(len(tiles), 0.8))

    assert settled.symbols.sum(axis=2).argmax(axis=1).tolist() == [tile.number for tile in tiles]
    assert [INKS[index] for index in settled.inks.argmax(axis=1)] == [tile.ink for tile in tiles]
