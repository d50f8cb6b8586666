import pytest

from engine import Rules, parse_table
from engine.play.events import Drew, Played, Recounted, Settings, UnderWay
from engine.play.game import GameError, start
from engine.play.reassigning import reassign

TABLES = ["R1 R2 R3", "R1 R2 R3 R4"]


def events(story):
    """`A+` plays, `A` is seen to draw, `a` drew unseen and `#` is a recount."""
    tables = map(parse_table, TABLES)
    for word in story.split():
        seat = "ABC".find(word[0].upper())
        yield (
            Recounted(0, 9)
            if word == "#"
            else Played(seat, next(tables))
            if "+" in word
            else Drew(seat)
        )


def retold(story, index, seat, racks=(9, 9, 9), by_order=()):
    now = UnderWay(table=(), racks=racks, opened=(True,) * 3)
    game = start(Settings(rules=Rules(), players=3, under_way=now))
    unseen = {at for at, word in enumerate(story.split()) if word.islower()}
    told = list(events(story))
    return reassign(game, told, index, "ABC".index(seat), inferred=unseen, by_order=by_order)


@pytest.mark.parametrize(
    ("story", "index", "seat", "expected"),
    [
        ("A+", 0, "C", "a b C+"),
        ("a b C+", 2, "A", "A+"),
        ("A B+", 1, "C", "A b C+"),
        ("A B C+", 2, "A", "A B c A+"),
        ("A B C A+", 3, "C", "A B C a b C+"),
        ("A+ b C+", 0, "B", "a B+ C+"),
        ("A+ B+", 0, "B", "a B+ c a B+"),
        ("A+ B", 0, "B", "a B+ C"),
        ("A+ B", 1, "C", "A+ b C"),
        ("# A+ #", 1, "B", "# a B+ #"),
        ("A B+ C", 1, "B", "A B+ C"),
    ],
)
def test_whoever_did_not_play_drew(story, index, seat, expected):
    told = retold(story, index, seat)
    assert [one.event for one in told] == list(events(expected))
    assert [one.was is None for one in told] == [word.islower() for word in expected.split()]


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("A+ B+", "a B+ C+"),
        ("A+ B C+", "a B+ C A+"),
        ("A+ # B+", "a B+ # C+"),
    ],
)
def test_turns_that_only_went_to_whoever_was_next_move_along(story, expected):
    told = retold(story, 0, "B", by_order=range(9))
    assert [one.event for one in told] == list(events(expected))


@pytest.mark.parametrize(
    ("story", "by_order", "expected"),
    [("a b C A+", (), "a b C a B+"), ("a b C+", (2,), "a b c a B+")],
)
def test_an_unseen_draw_stands_unless_this_turn_told_of_it(story, by_order, expected):
    told = retold(story, len(story.split()) - 1, "B", by_order=by_order)
    assert [one.event for one in told] == list(events(expected))


def test_nobody_is_given_more_tiles_than_they_had():
    with pytest.raises(GameError) as caught:
        retold("A+", 0, "B", racks=(9, 2, 9))
    assert caught.value.code == "more_than_rack"
