"""Each thing that children argue about, and its innocent twin. A has just drawn or is to play."""

import pytest

from engine.play.account import Foul, PileChanged, Sign
from engine.play.events import Recounted
from tests.engine.test_account import Scene

TABLE = "R1 R2 R3 R4"


@pytest.fixture
def scene():
    scene = Scene((9, 9, 9), TABLE).seated()
    scene.draws("ABC")
    return scene


def puts_back(scene, who):
    scene.backs += 1
    scene.at_the_pile(who, Sign.CHANGED, after=4)


def fouls(scene):
    return [(one.foul, one.seat) for one in scene.account.quarrels]


def racks_once_the_next_has_drawn(scene, who):
    scene.draws(who)
    return scene.account.game.racks


@pytest.mark.parametrize("cured", [False, True])
def test_a_second_draw_is_named_and_counted_until_it_is_put_back(scene, cured):
    scene.draws("AA")
    if cured:
        puts_back(scene, "A")
    assert racks_once_the_next_has_drawn(scene, "B") == (13 - cured, 12, 11)
    assert fouls(scene) == [(Foul.SECOND_DRAW, 0)]


def test_a_second_reach_that_takes_nothing_is_no_second_draw(scene):
    scene.draws("A")
    scene.at_the_pile("A", Sign.TOUCHED)
    scene.at_the_pile("A", Sign.CHANGED, after=1)
    assert (racks_once_the_next_has_drawn(scene, "B"), fouls(scene)) == ((12, 12, 11), [])


def test_a_draw_with_two_arms_near_is_held_against_neither(scene):
    scene.lays("A", f"{TABLE} R5")
    arms = scene.arms("A", chance=0.9) + scene.arms("B", chance=0.1)
    scene.add(PileChanged, Sign.TAKEN, arms, scene.backs - 1, after=2)
    assert (scene.account.game.racks, fouls(scene)) == ((10, 12, 11), [])


def test_a_draw_for_a_little_one_is_no_second_draw(scene):
    scene.draws("A")
    scene.backs -= 1
    arms = scene.arms("A", fetched=scene.seats["B"])
    scene.add(PileChanged, Sign.TAKEN, arms, scene.backs, after=5)
    assert fouls(scene) == []


def test_where_draws_can_go_unseen_it_offers_the_replay_and_names_nobody():
    scene = Scene((9, 9), TABLE)
    for who in "ABAB":
        scene.at_the_pile(who, Sign.CHANGED)
    scene.draws("AA", after=6)
    assert fouls(scene) == [(Foul.SECOND_DRAW, None)]


def test_a_draw_after_playing(scene):
    scene.lays("A", f"{TABLE} R5")
    scene.draws("A")
    puts_back(scene, "A")
    assert racks_once_the_next_has_drawn(scene, "B") == (10, 12, 11)
    assert fouls(scene) == [(Foul.DRAW_AFTER_PLAYING, 0)]


def test_a_try_that_is_taken_back_may_be_followed_by_a_draw(scene):
    scene.lays("A", f"{TABLE} R6")
    scene.lays("A", TABLE)
    scene.draws("A")
    assert (racks_once_the_next_has_drawn(scene, "B"), fouls(scene)) == ((12, 12, 11), [])


def test_a_draw_out_of_turn(scene):
    scene.draws("B")
    assert fouls(scene) == [(Foul.OUT_OF_TURN, None)]  # A's draw may have gone unseen
    puts_back(scene, "B")
    assert racks_once_the_next_has_drawn(scene, "A") == (12, 11, 11)
    assert (fouls(scene), scene.account.quarrels[0].to_play) == ([(Foul.OUT_OF_TURN, 1)], 0)


def test_a_draw_that_went_unseen_puts_nobody_out_of_turn(scene):
    scene.draws("BCA")
    assert fouls(scene) == []


def test_a_play_out_of_turn_is_named_from_its_second_tile(scene):
    scene.lays("B", f"{TABLE} R5")
    assert fouls(scene) == [(Foul.OUT_OF_TURN, None)]
    scene.lays("B", f"{TABLE} R5 R6")
    assert fouls(scene) == [(Foul.OUT_OF_TURN, 1)]


def test_a_correction_in_the_middle_of_a_play_puts_the_next_child_in_no_wrong(scene):
    scene.lays("A", f"{TABLE} R5")
    scene.tap(Recounted(2, 10))
    scene.lays("B", f"{TABLE} R5 R6")
    assert fouls(scene) == []


def test_laying_a_little_ones_tiles_or_straightening_sets_is_not_out_of_turn(scene):
    scene.lays("B", "R1 R2 | R3 R4")
    scene.lays("B", TABLE)
    for table in f"{TABLE} R5", f"{TABLE} R5 R6":
        scene.lays("B", table, fetched=scene.seats["A"])
    assert fouls(scene) == []


def test_a_tile_taken_to_a_rack(scene):
    scene.lays("A", "R1 R2 R3")
    scene.lays("A", TABLE, after=20)
    assert fouls(scene) == [(Foul.TILE_TAKEN, 0)]


def test_a_tile_that_is_lifted_for_a_new_set_is_not_taken(scene):
    scene.lays("A", "R1 R2 R3")
    scene.lays("A", "R1 R2 R3 | R4 B4 G4", after=3)
    assert fouls(scene) == []


@pytest.mark.parametrize("cured", [False, True])
def test_a_peek_that_is_put_back(scene, cured):
    scene.draws("A")
    puts_back(scene, "A")
    scene.draws("A" * cured)
    assert racks_once_the_next_has_drawn(scene, "B") == (11 + cured, 12, 11)
    assert fouls(scene) == [(Foul.PEEK, 0)]


def test_straightening_the_pile_after_a_draw_is_no_peek(scene):
    scene.draws("A")
    scene.at_the_pile("A", Sign.CHANGED, after=2)
    assert fouls(scene) == []


def test_a_back_that_comes_to_light_in_a_heap_is_no_peek(scene):
    for who in "ABC":
        scene.at_the_pile(who, Sign.CHANGED)
    scene.draws("A")
    puts_back(scene, "A")
    assert (racks_once_the_next_has_drawn(scene, "B"), fouls(scene)) == ((13, 13, 12), [])
