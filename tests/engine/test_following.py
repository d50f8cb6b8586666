"""Following a game from deeds alone: A sits at the bottom, B on the left and C at the top."""

import random
from dataclasses import replace

import pytest

from engine import Reason, Rules, Status, parse_table
from engine.play.events import Settings, UnderWay, kind_of
from engine.play.following import Arm, Deed, Follower, Otherwise, Sign
from engine.play.following.belief import disputed, weighed
from engine.play.following.guess import Guess, Lying
from engine.play.game import start

SEATS = {"A": 0.55j, "B": -0.7, "C": -0.55j}
PILE = 0.3 + 0j


class Table:
    def __init__(self, racks=None, seats=SEATS, table="", rules="kids"):
        players = len(racks or seats)
        opened, rules = (True,) * players, Rules.preset(rules)
        under_way = racks and UnderWay(table=parse_table(table), racks=racks, opened=opened)
        self.game = start(Settings(rules=rules, players=players, under_way=under_way))
        self.follower, self.seconds, self.seats = Follower(self.game), 0, seats
        self._random = random.Random(1)

    def first_seen(self, at):
        """Just before the first arm comes, that leaves no time for a draw."""
        self.follower.see(Deed(seconds=at, table=self.game.table))

    def reach(self, who, hand, after=4, **deed):
        self.seconds += after
        arms = ()
        if who:
            shoulder = self.seats[who] + complex(*(self._random.gauss(0, 0.03) for _ in "xy"))
            arms = (Arm(hand, (hand + shoulder) / 2),)
        self.follower.see(Deed(seconds=self.seconds, arms=arms, **deed))

    def lays(self, who, text, **more):
        hand = complex(self._random.uniform(-0.2, 0.1), self._random.uniform(-0.1, 0.1))
        self.reach(who, hand, table=parse_table(text), **more)

    def draws(self, players):
        for who in players:
            self.reach(who, PILE, sign=Sign.SMALLER)

    @property
    def story(self):
        events = (one.turn.event for one in self.follower.turns)
        return ", ".join(f"{'ABCD'[event.seat]} {kind_of(event)}" for event in events)


@pytest.fixture
def table():
    """After a round of draws, which shows where everybody sits."""
    table = Table()
    table.draws("ABC")
    assert table.story == "A drew, B drew, C drew"
    table.follower.resume(table.game)
    return table


def test_a_turn_ends_when_the_next_child_acts_however_long_that_takes(table):
    table.lays("A", "R1 R2 R3")
    table.lays("A", "R1 R2 R3 R4", after=600)
    assert (table.story, table.follower.under_way) == ("", 0)
    table.lays("B", "R1 R2 R3 R4 | B7 G7 Y7")
    assert (table.story, table.follower.under_way) == ("A played", 1)
    table.draws("C")
    assert table.story == "A played, B played, C drew"
    assert all(one.sure for one in table.follower.turns)


def test_who_did_not_play_drew_and_a_pile_that_is_never_seen_is_noticed():
    table, sets = Table(racks=(9, 9, 9)), []
    table.first_seen(at=7.5)
    for number, who in enumerate("ABCBCAC", 1):
        sets.append(f"R{number} B{number} G{number}")
        table.lays(who, " | ".join(sets), after=9)
    assert table.story.startswith(
        "A played, B played, C played, A drew, B played, C played, A played"
    )
    assert table.follower.pile_out_of_view


def test_pointing_and_tidying_out_of_turn_are_no_turns(table):
    table.lays("A", "R1 R2 R3")
    table.reach("C", 0j)
    table.lays("C", "R3 R2 R1")
    table.reach("C", PILE, sign=Sign.SHIFTED)
    table.draws("BC")
    assert table.story == "A played, B drew, C drew"


def test_a_tile_that_was_overlooked_belongs_to_the_play_before_it(table):
    table.lays("A", "R1 R2 R3")
    table.lays(None, "R1 R2 R3 R4", reread=True)
    table.draws("BC")
    assert table.story == "A played, B drew, C drew"
    assert table.follower.turns[0].sure


@pytest.mark.parametrize(("corner", "player"), [(0.4 + 0.3j, 2), (None, 0)])
def test_a_hand_that_barely_comes_into_view_is_not_from_across_the_table(corner, player):
    table = Table()
    table.draws("ABC")
    # A is to play, and little shows of where these fingers at C's edge point back to.
    fingers = Arm(0.2 - 0.27j, 0.2 - 0.29j, 0.6, corner=corner)
    table.follower.see(Deed(seconds=30, arms=(fingers,), table=parse_table("R1 R2 R3")))
    assert table.follower.under_way == player


def test_a_wrong_try_that_is_taken_back_is_a_draw_and_no_fault(table):
    table.lays("A", "R1 R2 R5")
    assert table.follower.verdict.status is Status.INVALID
    table.lays("A", "")
    assert table.follower.verdict is None
    table.draws("A")
    assert table.story == "A drew"
    assert table.follower.turns[0].turn.refused is None


def test_a_wrong_table_that_is_played_on_from_is_laid_on_its_maker_and_may_be_put_back(table):
    table.lays("A", "R1 R2 R5")
    table.draws("B")
    first = table.follower.turns[0]
    assert (table.story, first.turn.refused[1], first.sure) == (
        "A played, B drew",
        Reason.GAP,
        False,
    )
    table.lays("A", "")
    table.draws("AC")
    assert table.story == "A drew, B drew, C drew"
    assert table.follower.turns[0].turn.refused[1] is Reason.GAP


def test_the_next_child_is_not_blamed_for_a_fault_that_was_there(table):
    table.lays("A", "R1 R2 R5")
    table.lays("B", "R1 R2 R5 | B7 G7 Y7")
    table.draws("C")
    assert table.story == "A played, B played, C drew"
    assert [bool(one.turn.refused) for one in table.follower.turns] == [True, False, False]


def test_a_set_that_cannot_be_read_accuses_nobody(table):
    table.lays("A", "R1 R2 R8", unsure=(0,))
    table.draws("B")
    first = table.follower.turns[0]
    assert (table.story, first.turn.refused, first.sure) == ("A played, B drew", None, False)


def test_the_last_tile_ends_the_game_but_not_in_a_wrong_set():
    table = Table(racks=(1, 5, 5), table="R1 R2 R3")
    table.lays("A", "R1 R2 R3 R5")
    assert table.story == ""
    table.lays("A", "R1 R2 R3 R4")
    table.lays("B", "")  # the tiles are put away
    table.follower.finish()
    assert (table.story, table.follower.over) == ("A played", True)


def test_a_game_that_goes_on_after_a_win_had_a_round_that_was_missed():
    table = Table(racks=(1, 5, 5), table="R1 R2 R3")
    table.first_seen(at=2.5)
    table.lays("A", "R1 R2 R3 R4")
    assert table.story == "A played"
    table.lays("B", "R1 R2 R3 R4 R5")
    table.draws("C")
    assert table.story == "A drew, B drew, C drew, A played, B played, C drew"
    assert not any(one.sure for one in table.follower.turns[:3])


def test_a_play_that_nobody_saw_is_asked_about_until_the_next_turns_tell(table):
    table.lays(None, "R1 R2 R3", after=60, turned=False)
    assert len(table.follower.turns[-1].candidates) > 1
    assert not table.follower.turns[-1].sure


def test_a_wrong_table_may_have_been_mended_and_played_on_while_the_camera_was_blind(table):
    table.lays("A", "R1 R2 R3 R5")
    table.lays(None, "R1 R2 R3 R4 | B7 R7 G7", after=60, patchy=True)
    assert len(table.follower.turns[-1].candidates) > 1


def test_seats_are_learned_again_when_the_camera_is_turned(table):
    table.draws("A")
    table.seats = {who: -seat for who, seat in SEATS.items()}
    table.lays(None, "", turned=True)
    table.draws("BCABC")
    assert table.story == "A drew, B drew, C drew, A drew, B drew, C drew"


def test_a_draw_that_is_tapped_and_then_seen_counts_once(table):
    table.follower.resume(table.game.apply(table.game.draw().event), drew=0)
    table.draws("AB")
    assert table.story == "B drew"


def test_with_an_empty_pile_who_did_not_play_passed():
    table = Table(racks=(13, 13, 13), table="R1 R2 R3", rules="kids-small")
    for who, text in zip("ABCB", ["R4", "R4 R5", "R4 R5 R6", "R4 R5 R6 R7"], strict=True):
        table.lays(who, f"R1 R2 R3 {text}")
    assert table.story == "A played, B played, C played, A passed"


@pytest.mark.parametrize("patchy", [False, True])
def test_no_turn_is_sure_while_so_few_frames_come_that_reaches_are_missed(table, patchy):
    table.lays("A", "R1 R2 R3", patchy=patchy)
    table.reach("B", PILE, sign=Sign.SMALLER, patchy=patchy)
    assert [one.sure for one in table.follower.turns] == [not patchy] * 2


def test_where_no_draw_shows_the_first_arm_need_not_be_the_starters():
    table, sets = Table(racks=(14, 14, 14)), []
    for number, who in enumerate("ABABABAB", 1):
        sets.append(f"R{number} B{number} G{number}")
        table.lays(who, " | ".join(sets), after=9)
    assert not any(one.sure for one in table.follower.turns)


def test_a_child_who_points_before_playing_has_not_drawn():
    table = Table()
    table.lays("A", "R1 R2 R3")
    table.reach("B", 0j)
    table.lays("B", "R1 R2 R3 | B7 G7 Y7")
    table.draws("C")
    assert table.story == "A played, B played, C drew"


def test_draws_while_the_camera_was_blind_are_expected(table):
    table.draws("A")
    table.lays(None, "", after=60, patchy=True)
    table.reach("A", PILE, sign=Sign.CHANGED)
    assert table.story == "A drew, B drew, C drew, A drew"


def test_tiles_that_either_of_two_hands_may_have_laid_are_not_sure(table):
    table.lays("A", "R1 R2 R3", muddled=True)
    table.draws("B")
    assert [one.sure for one in table.follower.turns] == [False, True]


def test_a_tile_that_seems_to_be_a_drawing_hands_completes_the_set_of_the_hand_before(table):
    table.lays("A", "R2 R3", otherwise=(Otherwise(parse_table("R1 R2 R3"), odds=0.1),))
    table.lays("B", "R1 R2 R3", sign=Sign.SMALLER, after=1)
    table.draws("C")
    assert table.story == "A played, B drew, C drew"
    assert table.follower.turns[0].turn.event.table == parse_table("R1 R2 R3")


@pytest.mark.parametrize(("who", "tiles"), [("A", [4, 2]), ("C", [3, 3])])
def test_a_hand_at_a_sets_end_added_the_tile_that_is_next_borrowed_if_it_was_its_turn(who, tiles):
    table = Table(racks=(9, 9, 9))
    table.draws("ABC")
    table.lays("A", "R1 R2 R3")
    table.reach(who, 0j, otherwise=(Otherwise(parse_table("R1 R2 R3 R4"), odds=0.5),))
    table.lays("B", "R1 R2 R3 | R4 B4 G4", after=1)
    table.draws("C")
    plays = [one.turn for one in table.follower.turns[3:5]]
    assert [one.before.growth(one.event.table) for one in plays] == tiles


def test_a_play_that_only_the_rules_chose_is_still_under_way_after_a_tap(table):
    table.reach("A", 0j, otherwise=(Otherwise(parse_table("R1 R2 R3"), odds=0.8),))
    table.lays("C", "R1 R2 R3", after=1)
    table.follower.resume(table.game)
    assert table.follower.under_way == 0


def test_a_draw_that_makes_a_tile_beside_the_pile_read_differently_is_a_draw(table):
    table.lays("A", "R1 R2 R3")
    table.draws("B")
    table.lays("C", "R1 R2 R8", sign=Sign.SMALLER)
    table.draws("A")
    assert table.story == "A played, B drew, C drew, A drew"


def test_a_turn_that_adds_no_tile_casts_no_doubt_on_the_play_before_it(table):
    table.lays("A", "R1 R2 R3")
    table.lays("B", "R1 R2 B9")
    table.draws("CABCAB")
    assert [one.candidates for one in table.follower.turns[:1]] == [()]


def test_the_play_before_such_tiles_may_have_had_one_more(table):
    table.lays("A", "R1 R2 R3")
    table.lays("B", "R1 R2 R3 | B4 R4 G4", muddled=True)
    assert (table.story, table.follower.turns[0].sure) == ("A played", False)


def test_who_seems_skipped_before_such_tiles_may_have_laid_some(table):
    table.lays("A", "R1 R2 R3")
    table.lays("C", "R1 R2 R3 | B7 G7 Y7", muddled=True, after=9)
    table.draws("A")
    assert table.story == "A played, B drew, C played, A drew"
    assert [one.sure for one in table.follower.turns][1:3] == [False, False]


@pytest.mark.parametrize("seen", [False, True], ids=["unseen", "at the tiles"])
def test_who_seems_to_draw_after_such_tiles_may_have_laid_some(table, seen):
    table.lays("A", "R1 R2 R3", muddled=True)
    if seen:
        table.reach("B", 0j, after=1)
    table.reach("C", PILE, after=1 if seen else 9, sign=Sign.SMALLER)
    table.draws("AB")
    assert table.story.startswith("A played, B drew, C drew")
    assert [one.sure for one in table.follower.turns][:3] == [False, False, True]


def test_a_child_may_be_out_if_a_round_of_draws_rests_on_a_reach_out_of_view():
    table = Table(racks=(9, 4))
    table.first_seen(at=2)
    table.reach("A", PILE, sign=Sign.BEYOND)
    table.lays("B", "R1 R2 R3", after=6)
    table.reach("A", PILE, sign=Sign.BEYOND)
    table.lays("A", "R1 R2 R3 | B7 G7 Y7", after=9)
    for seconds in (9, 1.5):  # which leaves little time for B to draw between
        table.reach("A", PILE, after=seconds, sign=Sign.BEYOND)
    table.lays("B", "R1 R2 R3 R4 R5 | B7 G7 Y7")
    assert table.follower.maybe_out is None
    table.lays("B", lying := "R1 R2 R3 R4 R5 R6 | B7 G7 Y7")
    assert (table.follower.under_way, table.follower.maybe_out) == (1, 1)
    assert table.story.endswith("A played, B drew, A drew, B drew, A drew")
    assert not any(one.sure for one in table.follower.turns[-4:])

    turns, ended = len(table.follower.turns), replace(table.game, table=parse_table(lying))
    assert not table.follower.went_out(replace(ended, racks=(0, 3)))
    assert table.follower.went_out(replace(ended, racks=(3, 0)))
    assert table.story.endswith("A played, B drew, A drew, B played")
    assert (len(table.follower.turns), table.follower.over) == (turns - 1, True)


def test_a_child_who_seems_to_draw_and_then_plays_at_once_has_only_stirred_the_pile():
    table = Table(seats=SEATS | {"D": 0.7})
    table.draws("ABCD" * 3 + "A")
    table.lays("A", "R1 R2 R3", after=2)
    table.draws("B")
    assert table.story == "A drew, B drew, C drew, D drew, " * 3 + "A played, B drew"


def test_a_child_beside_a_pile_out_of_view_draws_unseen_while_the_others_are_seen():
    table = Table(racks=(9, 9, 9), table="R1 R2 R3")
    for who, more in zip("ABC", ["R4", "R4 R5", "R4 R5 R6"], strict=True):
        table.lays(who, f"R1 R2 R3 {more}", after=2)
    for who in "AB" * 3:
        table.reach(who, PILE, after=6, sign=Sign.BEYOND)
    assert table.story.endswith("C played, " + "A drew, B drew, C drew, " * 2 + "A drew, B drew")


def test_sleeves_tell_apart_two_who_sit_shoulder_to_shoulder():
    table, sets = Table(racks=(12, 12, 12)), []
    sleeves = {"A": (0.5, 0, -0.5), "B": (-0.5, 0, 0.5), "C": (0, 0, 0)}
    for number, who in enumerate("ABCAAB", 1):
        sets.append(f"R{number} B{number} G{number}")
        arm = Arm(0j, {"A": 0.3j, "B": 0.3j - 0.05, "C": -0.3j}[who], colour=sleeves[who])
        lying = parse_table(" | ".join(sets))
        table.follower.see(Deed(seconds=2 * number, arms=(arm,), table=lying))
    assert (table.story, table.follower.under_way) == ("A played, B played, C played, A played", 1)


def test_a_win_that_may_be_another_childs_play_is_held_back():
    table = Table(racks=(1, 5, 5), table="R1 R2 R3")
    table.lays(None, "R1 R2 R3 R4", after=60, patchy=True)
    assert all(one.turn.event.seat == 1 or one.turn.inferred for one in table.follower.turns)


def bag_game(rack, long_wait, seconds):
    """Which turns are draws, when two quick children play in turn and A lays eight tiles."""
    table, lengths = Table(racks=(rack, 20)), {}
    table.first_seen(at=0)
    for number, who in enumerate("AB" * 5 + "A"):
        ink = {"A": "R", "B": "B"}[who]
        lengths[ink] = lengths.get(ink, 2) + 1
        rows = (" ".join(f"{one}{n + 1}" for n in range(lengths[one])) for one in lengths)
        table.lays(who, " | ".join(rows), after=seconds if number == long_wait else 2.4)
    table.follower.finish()
    return [number for number, turn in enumerate(table.story.split(", ")) if "drew" in turn]


@pytest.mark.parametrize("long_wait", [4, 6, 7])
def test_a_round_that_the_counts_call_for_was_drawn_when_there_was_time_for_it(long_wait):
    assert bag_game(7, long_wait, 3 * 2.4) == [long_wait, long_wait + 1]


@pytest.mark.parametrize("seconds", [5, 7.2, 12, 60])
def test_a_child_who_thinks_makes_no_round_of_draws(seconds):
    assert bag_game(20, 6, seconds) == []


def test_a_turn_that_was_in_doubt_when_the_other_guesses_were_dropped_is_never_sure():
    game = Table(racks=(9, 9)).game
    three, four = (Lying(parse_table(text)) for text in ("R1 R2 R3", "R1 R2 R3 R4"))
    begun = Guess(game=game, seats=(None, None), start=(), now=three, acted=True)
    at_once = replace(begun, now=four).ending(1)
    in_two = replace(begun.ending(1).ending(2), now=four, acted=True).ending(3)
    for weight, sure in ((0.01, True), (0.3, False)):
        kept = disputed([in_two], [replace(at_once, weight=weight)])
        assert [one.sure for one in weighed(kept, 1)] == [sure] * 3


def test_a_misread_set_that_was_left_lying_is_not_held_against_the_twin_of_its_tile():
    table = Table(racks=(9, 9, 9), table="R1 R2 B7 | G5 G6 G7", rules="kids-small")
    table.lays("A", "R1 R2 B7 | G5 G6 G7 | B6 B7 B8")
    assert table.follower.verdict.status is Status.VALID
    table.lays("A", "R1 R2 B7 | G5 G6 G7 | B6 B7 B8 | R5 B5 G5")
    assert table.follower.verdict.reason is Reason.TOO_MANY_COPIES


def test_a_hand_that_pushes_a_back_aside_has_not_drawn_if_it_then_plays(table):
    table.reach("A", PILE, sign=Sign.PUSHED)
    table.lays("A", "R1 R2 R3", after=14)
    table.draws("B")
    assert table.story == "A played, B drew"
    assert all(one.sure for one in table.follower.turns)


def test_children_who_push_backs_about_whenever_they_draw_are_followed_too():
    table = Table()
    for who in "ABC" * 3:
        table.reach(who, PILE, sign=Sign.PUSHED)
    assert table.story == ", ".join(["A drew, B drew, C drew"] * 3)


def test_a_hand_that_goes_to_the_pile_after_taking_a_try_back_draws():
    table = Table(racks=(9, 9))
    table.first_seen(at=2)
    table.reach("A", PILE, sign=Sign.BEYOND)
    table.lays("B", "R1 R2 R3", after=5)
    table.lays("A", "R1 R2 R3 | B5 G9", after=2.4)
    table.lays("A", "R1 R2 R3", after=2.4)
    table.reach("A", PILE, after=2.4, sign=Sign.BEYOND)
    table.lays("A", "R1 R2 R3 | B7 G7 Y7", after=2.4)
    assert table.story == "A drew, B played, A drew, B drew"
