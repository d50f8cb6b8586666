import pytest

from engine import Rules, parse_table
from engine.play.events import Drew, Passed, Settings, UnderWay
from engine.play.game import GameError, replay, start


def joined(table, racks, rules="kids"):
    now = UnderWay(table=parse_table(table), racks=racks, opened=(True,) * len(racks))
    return start(Settings(rules=Rules.preset(rules), players=len(racks), under_way=now))


def played(game, table):
    verdict, event = game.play(parse_table(table))
    assert verdict.status == "valid"
    return game.apply(event)


def drawn(game):
    return game.apply(game.draw().event)


def test_example_game_of_the_sheet():
    game = start(Settings(rules=Rules(), players=3))
    game = played(game, "R8 B8 Y8")
    verdict, event = game.play(parse_table("R8 B8 Y8 G8"))
    assert (verdict.reason, event) == ("not_opened", None)
    game = played(drawn(game), "R8 B8 Y8 | R7 G7 B7 | Y2 Y3 J")
    assert (game.racks, game.opened) == ((6, 10, 3), (True, False, True))
    assert (game.pile, game.turn, game.to_play, game.winners) == (54, 3, 0, ())


def test_stored_event_is_not_judged_again():
    settings = Settings(rules=Rules.preset(house=["wrap"]), players=2)
    event = start(settings).play(parse_table("R9 R10 R1")).event
    assert replay(Settings(rules=Rules(), players=2), [event, Drew(1)]).racks == (6, 10)


def test_going_out_and_taking_it_back():
    game = joined("R1 R2 R3", (1, 5))
    assert game.play(parse_table("R1 R2 R3 R4 R5")).verdict.reason == "more_than_rack"
    out = played(game, "R1 R2 R3 R4")
    assert out.winners == (0,)
    for wish in (out.draw, lambda: out.play(()), lambda: out.give_turn(0), lambda: out.accept(())):
        with pytest.raises(GameError, match="over"):
            wish()
    again = out.apply(out.recount(0, 2))
    assert (again.winners, again.to_play, again.pile) == ((), 1, out.pile - 2)
    assert again.apply(again.recount(1, 0)).winners == (1,)


@pytest.mark.parametrize(("racks", "winners"), [((12, 13, 13), (0, 1, 2)), ((14, 11, 13), (1,))])
def test_all_pass_on_an_empty_pile(racks, winners):
    game = joined("R1 R2 R3", racks, "kids-small")
    assert game.apply(game.recount_pile(0)).draw().event == Passed(0)
    game = drawn(game)
    verdict, event = game.draw()
    assert (event, verdict.rests_on) == (Passed(1), ("passing",))
    assert drawn(drawn(game)).winners == ()
    assert drawn(drawn(drawn(game))).winners == winners


def test_a_play_or_a_given_turn_restarts_the_passes():
    game = joined("R1 R2 R3", (20, 19), "kids-small")
    assert drawn(played(drawn(game), "R1 R2 R3 R4")).winners == ()
    passed = drawn(game)
    assert drawn(passed.apply(passed.give_turn(0))).winners == ()


@pytest.mark.parametrize(
    ("table", "unsure", "status", "reason"),
    [
        ("R6 R5 R4 R3 R2 R1", [], "valid", None),
        ("R1 R2 R3 R4 R5 R6 R7", [], "invalid", "table_changed"),
        ("R1 R2 R3 | R4 R5 R6", [], "invalid", "table_changed"),
        ("R1 R2 R3 R4 R5", [], "invalid", "tile_taken"),
        ("R1 R2 R3 R4 R5", [0], "unsure", None),
    ],
)
def test_table_is_checked_on_a_draw(table, unsure, status, reason):
    verdict, event = joined("R1 R2 R3 R4 R5 R6", (5, 5)).draw(parse_table(table), unsure=unsure)
    assert (verdict.status, verdict.reason) == (status, reason)
    assert (event is not None) == (status == "valid")


def test_nobody_is_blamed_for_what_an_adult_accepted():
    game = joined("R1 R2 R3", (5, 5))
    game = game.apply(game.accept(parse_table("R1 R2 R3 | B1 K12")))
    assert (game.racks, game.to_play) == ((3, 5), 1)
    assert game.draw(game.table).verdict.sets[1].excused
    assert played(game, "R1 R2 R3 R4 | B1 K12").racks == (3, 4)
    assert game.play(parse_table("R1 R2 R3 | B1 K12 G5")).verdict.status == "invalid"


def test_accepted_taking_goes_to_the_rack_and_a_correction_to_the_pile():
    game, table = joined("R1 R2 R3 J", (5, 5)), parse_table("R1 R2 R3")
    assert game.apply(game.accept(table)).racks == (6, 5)
    corrected = game.apply(game.accept(table, ends_turn=False))
    assert (corrected.racks, corrected.pile, corrected.turn) == ((5, 5), game.pile + 1, 0)


def test_skipped_players():
    game = start(Settings(rules=Rules(), players=4, first=2))
    assert (game.skipped(2), game.skipped(1)) == ((), (2, 3, 0))


@pytest.mark.parametrize(
    ("wish", "code"),
    [
        (lambda: start(Settings(rules=Rules(), players=1)), "too_few_players"),
        (lambda: joined("", (9, 9, 9, 9), "kids-small"), "too_many_players"),
        (lambda: start(Settings(rules=Rules(), players=2, first=2)), "unknown_seat"),
        (lambda: joined("", (9, 0)), "bad_count"),
        (lambda: joined("R1 R2 R3", (40, 40)), "more_than_box"),
        (lambda: joined("", (9, 9)).recount(0, -1), "bad_count"),
        (lambda: joined("", (9, 9)).recount(0, "3"), "bad_count"),
        (lambda: joined("", (9, 9)).give_turn(-1), "unknown_seat"),
    ],
)
def test_impossible_wish_is_refused(wish, code):
    with pytest.raises(GameError) as caught:
        wish()
    assert caught.value.code == code
