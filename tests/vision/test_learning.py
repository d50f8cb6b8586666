"""Learning a rendered box from its set-up photo, and the stored form of a box."""

import json
from pathlib import Path

import pytest

from engine import JOKER, Ink, Tile, format_tiles, parse_table
from training.measure import as_photo, score
from training.render.scenes import laid_out_box
from vision import LearnedBox, LearnError, load_photo

BOX = 27
STORED = Path(__file__).with_name("box-format-1.json")


def laid_out(*changes):
    text = " | ".join(" ".join(f"{ink}{n}" for n in range(1, 11)) for ink in "GRYB") + " | J J"
    for old, new in changes:
        text = text.replace(old, new)
    return laid_out_box(BOX, parse_table(text))


class TestLearning:
    def test_a_whole_box(self, reader):
        scene = laid_out()
        learning = reader.learn(as_photo(scene))
        assert (learning.missing, learning.misplaced) == ((), ())
        assert ("".join(learning.box.inks), learning.box.highest) == ("RBGY", 10)
        assert len(learning.box.examples) == 42
        result = score(scene, reader.read(as_photo(scene), box=learning.box))
        assert (result.errors, result.unsure) == (0, 0)

    @pytest.mark.parametrize(
        ("change", "missing", "misplaced"),
        [
            (("R4 ", ""), "R4", ""),
            (("G1 ", ""), "G1", ""),
            ((" | J J", ""), "J", ""),
            (("B3 B4", "B4 B3"), "", "B3 B4"),
            (("G7", "R7"), "", "G7"),
        ],
    )
    def test_faults_are_named_and_not_learned(self, reader, change, missing, misplaced):
        learning = reader.learn(as_photo(laid_out(change)))
        assert format_tiles(learning.missing) == missing
        assert format_tiles(learning.misplaced) == misplaced
        learned = {example.tile for example in learning.box.examples}
        assert learned.isdisjoint(learning.missing + learning.misplaced)

    @pytest.mark.parametrize(("before", "after"), [(0, 3), (1, 1)])
    def test_blank_tiles_at_the_ends_of_the_rows_are_backs(self, reader, before, after):
        rows = [[Tile(Ink(ink), n) for n in range(1, 11)] for ink in "GRYB"]
        rows = [[None] * before + row + [None] * after for row in rows]
        learning = reader.learn(as_photo(laid_out_box(BOX, [*rows, [JOKER, JOKER]])))
        assert (learning.missing, learning.misplaced) == ((), ())
        assert (learning.box.highest, len(learning.box.examples)) == (10, 42)
        assert learning.box.backs

    def test_a_digit_that_the_general_reader_gets_wrong(self, reader):
        # A box whose 7 is printed so oddly that it reads as 13.
        scene = laid_out(("7", "13"))
        box = reader.learn(as_photo(scene)).box
        for row in reader.read(as_photo(scene), box=box).sets[:4]:
            assert [seen.tile.number for seen in row.tiles] == list(range(1, 11))


def test_a_table_is_not_a_box(reader, samples):
    with pytest.raises(LearnError, match="0 full rows"):
        reader.learn(load_photo(samples["first-sets.jpg"]["path"].read_bytes()))


def test_a_box_of_format_1_opens_whole(reader, samples):
    box = LearnedBox.from_bytes(STORED.read_bytes())
    assert (len(box.examples), [c.tile for c in box.corrections]) == (42, [Tile(Ink.RED, 1)])
    assert LearnedBox.from_bytes(box.to_bytes()) == box
    sample = samples["full-table.jpg"]
    layout = reader.read(load_photo(sample["path"].read_bytes()), box=box)
    assert [format_tiles([seen.tile for seen in row.tiles]) for row in layout.sets] == sample[
        "sets"
    ]


def test_backs_and_held_corrections_as_they_are_stored():
    stored = json.loads(STORED.read_bytes())
    stored["backs"] = [stored["examples"][0]["jpeg"]]
    stored["corrections"][0]["contradicts"] = "B2"
    box = LearnedBox.from_bytes(json.dumps(stored).encode())
    assert (box.backs, box.heeded()) == ((box.examples[0].jpeg,), box.examples)
    assert json.loads(box.to_bytes()) == stored


def test_a_correction_is_learned_and_can_be_reset(reader, samples):
    box = LearnedBox.from_bytes(STORED.read_bytes()).without_corrections()
    photo = load_photo(samples["first-sets.jpg"]["path"].read_bytes())
    seen = reader.read(photo, box=box).sets[0].tiles[0]
    corrected = reader.correct(box, photo, seen.outline, JOKER)
    again = reader.read(photo, box=corrected).sets[0].tiles[0]
    assert again.tile == JOKER or (not again.sure and JOKER in again.alternatives)
    assert corrected.without_corrections() == box
    with pytest.raises(ValueError, match="no K3"):
        reader.correct(box, photo, seen.outline, Tile(Ink.BLACK, 3))
    with pytest.raises(ValueError, match="clockwise"):
        reader.correct(box, photo, seen.outline[::-1], JOKER)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ([], "not a learned box"),
        ({"format": 2}, "newer"),
        ({"format": 1, "examples": [], "corrections": []}, "no tiles"),
        (
            {"format": 1, "examples": [{"tile": "R3", "jpeg": ""}], "corrections": []},
            "R3 is damaged",
        ),
    ],
)
def test_a_damaged_box_names_the_cause(stored, cause):
    with pytest.raises(ValueError, match=cause):
        LearnedBox.from_bytes(json.dumps(stored).encode())
