"""Accounts of short logs. A sits at the bottom, B on the left, C at the top and D on the right."""

from dataclasses import replace
from random import Random

import pytest

from engine import Place, Reason, Rules, Status, parse_table, parse_tiles
from engine.play.account import (
    Accountant,
    Answer,
    Arm,
    Counted,
    Ended,
    Gap,
    Phase,
    PileChanged,
    Seated,
    Sign,
    TableChanged,
    Told,
    account,
    seats_of,
)
from engine.play.events import Drew, Played, Settings, UnderWay
from engine.play.game import start
from engine.play.sameness import same_table
from tests.engine.evenings import PERFECT, moves_of, play_evening

SEATS = {"A": 0.32j, "B": -0.52, "C": -0.32j, "D": 0.52}
ROUND = "A drew, B drew, C drew"


class Scene:
    """Writes a log. With `racks`, the game is under way and everybody has opened."""

    def __init__(self, racks=None, table="", *, players=3, rules="kids", backs=None):
        players = len(racks) if racks else players
        now = racks and UnderWay(table=parse_table(table), racks=racks, opened=(True,) * players)
        self.game = start(Settings(rules=Rules.preset(rules), players=players, under_way=now))
        self.backs = self.game.pile if backs is None else backs
        self.log = [TableChanged(0, self.game.table), PileChanged(0, Sign.SEEN, backs=self.backs)]
        self.seconds, self.seats, self._random = 0, SEATS, Random(1)
        self._accountant, self._known = Accountant(self.game), 0

    def arms(self, who, **more):
        scatter = complex(*(self._random.gauss(0, 0.02) for _ in "xy"))
        return (Arm(self.seats[who] + scatter, **more),) if who else ()

    def add(self, kind, *fields, after, **more):
        self.seconds += after
        self.log.append(kind(self.seconds, *fields, **more))

    def lays(self, who, text, after=5, fetched=None, **more):
        arms = self.arms(who, fetched=fetched)
        self.add(TableChanged, parse_table(text), arms, after=after, **more)

    def at_the_pile(self, who, sign, after=5):
        self.backs -= sign is Sign.TAKEN
        backs = None if sign is Sign.OUT_OF_VIEW else self.backs
        self.add(PileChanged, sign, self.arms(who), backs, after=after)

    def draws(self, players, after=5):
        for who in players:
            self.at_the_pile(who, Sign.TAKEN, after)

    def blind(self, seconds, turned=False):
        self.add(Gap, seconds, turned, after=seconds)

    def tap(self, event=None):
        """People say that the game stands as the account has it, after this event."""
        game = self.account.game
        self.game, self._known = game.apply(event) if event else game, 0
        self.add(Told, self.game, after=1)

    def seated(self):
        """Draws a round, which shows where everybody sits and is left out of `story`."""
        self.draws("ABCD"[: len(self.game.racks)])
        self._known = len(self.game.racks)
        return self

    @property
    def account(self):
        return self._accountant.account(self.log)

    @property
    def turns(self):
        return self.account.turns[self._known :]

    @property
    def moves(self):
        return [move for _, move in moves_of(self.game, self.account.turns)][self._known :]

    @property
    def story(self):
        return ", ".join(f"{'ABCD'[move.seat]} {move.kind}" for move in self.moves)

    @property
    def sure(self):
        return [self.account.is_sure(turn) for turn in self.turns]

    @property
    def fouls(self):
        wrong = (one for one in self.turns if one.verdict and one.verdict.status is Status.INVALID)
        return [("ABCD"[one.event.seat], one.verdict.reason) for one in wrong]


@pytest.fixture
def scene():
    return Scene((9, 9, 9)).seated()


# Turns


def test_an_empty_log_leaves_the_game_as_it_is():
    game = Scene().game
    told = account(game, [])
    assert (told.game, told.turns, told.under_way, told.maybe_out) == (game, (), None, None)


def test_a_turn_ends_when_the_next_child_acts_however_long_that_takes(scene):
    scene.lays("A", "R1 R2 R3")
    scene.lays("A", "R1 R2 R3 R4", after=600)
    assert (scene.story, scene.account.under_way) == ("", 0)
    scene.lays("B", "R1 R2 R3 R4 | B7 G7 Y7")
    assert (scene.story, scene.account.under_way) == ("A played", 1)
    scene.draws("C")
    assert (scene.story, scene.sure) == ("A played, B played, C drew", [True] * 3)
    assert scene.account.game.racks == (6, 7, 11)


@pytest.mark.parametrize("seconds", [3, 12, 60])
def test_a_child_who_thinks_makes_no_round_of_draws(seconds):
    scene = Scene((9, 9), "R1 R2 R3").seated()
    scene.lays("A", "R1 R2 R3 R4")
    scene.lays("B", "R1 R2 R3 R4 R5", after=seconds)
    scene.draws("A")
    assert scene.story == "A played, B played, A drew"


def test_pointing_and_tidying_out_of_turn_are_no_turns(scene):
    scene.lays("A", "R1 R2 R3 R4 R5 R6")
    scene.at_the_pile("C", Sign.OUT_OF_VIEW)
    scene.lays("C", "R6 R5 R4 R3 R2 R1")
    scene.lays("C", "R1 R2 R3 | R4 R5 R6")
    scene.draws("BC")
    assert (scene.story, scene.fouls) == ("A played, B drew, C drew", [])


def test_with_an_empty_pile_who_did_not_play_passed():
    scene = Scene((13, 13, 13), "R1 R2 R3", rules="kids-small")
    for last, who in enumerate("ABCABCB", 4):
        scene.lays(who, " ".join(f"R{number + 1}" for number in range(last)))
    assert scene.story == "A played, B played, C played, " * 2 + "A passed"
    assert not scene.account.pile_out_of_view


# The pile


@pytest.mark.parametrize("who", "ABC")
@pytest.mark.parametrize("sign", [Sign.TOUCHED, Sign.CHANGED, Sign.MIXED])
def test_touching_the_pile_is_no_draw(scene, who, sign):
    scene.at_the_pile(who, sign)
    scene.lays("A", "R1 R2 R3")
    scene.draws("BC")
    assert scene.story == "A played, B drew, C drew"


def test_draws_from_a_stack_are_followed_though_no_back_ever_goes():
    scene = Scene(backs=12)
    for who in "ABC" * 2:
        scene.at_the_pile(who, Sign.CHANGED)
    assert (scene.story, scene.account.small_box) == (f"{ROUND}, {ROUND}", False)


def test_a_draw_that_shows_twice_counts_once(scene):
    scene.draws("A")
    scene.at_the_pile("A", Sign.CHANGED, after=1)
    scene.draws("BC")
    assert scene.story == ROUND


def test_nudging_the_pile_long_after_a_draw_does_not_move_the_draw(scene):
    scene.draws("A")
    drawn = scene.seconds
    scene.at_the_pile("A", Sign.CHANGED, after=10)
    scene.draws("BC")
    assert (scene.story, scene.turns[0].seconds) == (ROUND, drawn)


def test_a_draw_that_was_missed_is_inferred_from_the_order_of_turns(scene):
    scene.draws("A")
    scene.draws("CA", after=10)
    assert scene.story == f"{ROUND}, A drew"
    assert [turn.inferred for turn in scene.turns] == [False, True, False, False]


def test_who_did_not_play_drew_and_a_pile_that_is_never_seen_is_noticed():
    scene, sets = Scene((12, 12, 12), backs=0), []
    for number, who in enumerate("ABCBCACAB", 1):
        sets.append(f"R{number} B{number} G{number}")
        scene.lays(who, " | ".join(sets), after=3 if number < 4 else 9)
    assert scene.story.startswith(
        "A played, B played, C played, A drew, B played, C played, A played, B drew, C played"
    )
    assert scene.account.pile_out_of_view


def test_reaches_out_of_view_are_draws_only_where_no_pile_is_in_view():
    stories = []
    for backs in (0, 40):
        scene = Scene((9, 9, 9), "R1 R2 R3", backs=backs)
        for who, more in zip("ABC", ["R4", "R4 R5", "R4 R5 R6"], strict=True):
            scene.lays(who, f"R1 R2 R3 {more}", after=3)
        for who in "ABCAB":
            scene.at_the_pile(who, Sign.OUT_OF_VIEW)
        stories.append((scene.story.count("drew"), scene.account.pile_out_of_view))
    assert stories == [(5, True), (0, False)]


@pytest.mark.parametrize(
    ("rules", "backs", "doubted"),
    [("kids", 15, True), ("kids", 55, False), ("kids", 30, False), ("kids-small", 15, False)],
    ids=["the small box", "the chosen box", "a heap", "the small box is chosen"],
)
def test_backs_that_fit_the_small_box_cast_doubt_on_the_big_one(rules, backs, doubted):
    scene = Scene(rules=rules, backs=backs)
    scene.draws("A")
    assert not scene.account.small_box
    scene.draws("BCAB")
    assert scene.account.small_box is doubted


# Wrong moves and misreadings


def test_a_wrong_try_that_is_taken_back_is_a_draw_and_no_fault(scene):
    scene.lays("A", "R1 R2 R5")
    assert scene.account.verdict.status is Status.INVALID
    scene.lays("A", "")
    assert scene.account.verdict is None
    scene.draws("A")
    assert (scene.story, scene.fouls) == ("A drew", [])


def test_a_wrong_table_that_is_played_on_from_is_laid_on_its_maker_and_may_be_put_back(scene):
    scene.lays("A", "R1 R2 R5")
    scene.draws("BC")
    assert (scene.story, scene.fouls) == ("A played, B drew, C drew", [("A", Reason.GAP)])
    assert scene.account.game.racks == (7, 11, 11)
    scene.lays("A", "")
    scene.draws("AB")
    assert (scene.account.game.table, scene.account.game.racks) == ((), (11, 12, 11))
    assert scene.fouls == [("A", Reason.GAP)]


def test_the_next_child_is_not_blamed_for_a_fault_that_was_there(scene):
    scene.lays("A", "R1 R2 R5")
    scene.lays("B", "R1 R2 R5 | B7 G7 Y7")
    scene.draws("CA")
    assert scene.story == "A played, B played, C drew, A drew"
    assert scene.fouls == [("A", Reason.GAP)]


@pytest.mark.parametrize(
    "doubt",
    [
        {"faint": (Place(0, 2),)},
        {"unclear": (0,)},
        {"rivals": ((Place(0, 2), *parse_tiles("R3")),)},
    ],
    ids=["faint", "unclear", "rival"],
)
def test_a_set_that_cannot_be_read_accuses_nobody(scene, doubt):
    scene.lays("A", "R1 R2 R8", **doubt)
    scene.draws("B")
    assert (scene.story, scene.fouls, scene.sure[0]) == ("A played, B drew", [], False)


def test_a_faint_tile_that_makes_a_good_set_is_believed_unless_it_is_a_joker():
    for last, sure in (("R3", True), ("J", False)):
        scene = Scene((9, 9, 9)).seated()
        scene.lays("A", f"R1 R2 {last}", faint=(Place(0, 2),))
        scene.draws("BC")
        assert (scene.story, scene.sure[0]) == ("A played, B drew, C drew", sure)


@pytest.mark.parametrize("drawn_since", ["", "B"])
def test_a_tile_that_was_overlooked_belongs_to_the_play_before_it(scene, drawn_since):
    scene.lays("A", "R1 R2 R3")
    scene.draws(drawn_since)
    scene.lays(None, "R1 R2 R3 R4", reread=True)
    scene.draws("BC".removeprefix(drawn_since))
    assert (scene.story, scene.account.game.racks) == ("A played, B drew, C drew", (6, 11, 11))


def test_an_old_tile_that_is_read_anew_is_not_taken_by_whoever_is_playing():
    scene = Scene((9, 9, 9), "R1 R2 R8").seated()
    scene.lays("A", "R1 R2 R8 | B7 G7 Y7")
    scene.lays(None, "R1 R2 R3 | B7 G7 Y7", reread=True)
    scene.draws("B")
    assert (scene.moves[0].tiles, scene.fouls) == (("B7", "G7", "Y7"), [])


def test_a_new_tile_that_was_misread_as_an_old_one_leaves_the_old_one_alone():
    scene = Scene((9, 9, 9), "R1 R2 R3").seated()
    scene.lays("A", "R1 R2 R3 | B7 G7 R3")
    scene.lays(None, "R1 R2 R3 | B7 G7 Y7", reread=True)
    scene.draws("B")
    assert (scene.moves[0].tiles, scene.fouls) == (("B7", "G7", "Y7"), [])


@pytest.mark.parametrize(
    ("table", "laid"),
    [("R1 R2 B7", "B6 B7 B8"), ("G5 G6 G7", "R5 B5 G5"), ("G3 Y3 J | Y8 Y9 J", "Y4 Y5 J")],
)
def test_a_tile_more_than_the_box_holds_is_a_misreading_and_nobodys_fault(table, laid):
    scene = Scene((9, 9, 9), table, rules="kids-small").seated()
    scene.lays("A", f"{table} | {laid}")
    verdict = scene.account.verdict
    assert verdict.status is verdict.sets[-1].status is Status.UNSURE
    scene.draws("BC")
    assert (scene.story, scene.fouls) == ("A played, B drew, C drew", [])


def test_a_tile_that_is_lost_from_sight_after_the_hands_have_left_is_not_taken():
    scene = Scene((9, 9, 9), "B4 G4 Y4 | R1 R2 R3").seated()
    scene.lays("A", "B4 G4 Y4 | R1 R2 R3 R4")
    scene.lays(None, "B4 G4 | R1 R2 R3 R4", reread=True)
    scene.draws("BC")
    assert (scene.story, scene.fouls) == ("A played, B drew, C drew", [])


@pytest.mark.parametrize(("left", "fouls"), [("Y7 Y8 Y9", []), ("Y7 Y8", [("A", "tile_taken")])])
def test_a_stray_twin_that_goes_is_not_taken_from_its_twins_set(left, fouls):
    scene = Scene((9, 9, 9), "Y7 Y8 Y9" + " | Y9" * (not fouls)).seated()
    scene.lays("A", f"{left} | R1 R2 R3 R4")
    scene.draws("BC")
    assert scene.fouls == fouls


# Seats and hands


@pytest.mark.parametrize("slip", range(3))
def test_an_early_slip_does_not_shift_the_seats(slip):
    scene = Scene((9, 9, 9))
    for number, text in enumerate(["R1", "R1 R2", "R1 R2 R3"]):
        scene.lays("B" if number == slip else "A", text, after=3)
    scene.draws("BCABC")
    assert scene.story == f"A played, B drew, C drew, {ROUND}"
    arms = [scene.arms(who)[0] for who in "CAB"]
    assert seats_of(arms, scene.account.seats, first=0) == [2, 0, 1]


def _first_round(answered):
    """The pile is out of view, so the first to lay tiles may be the second to play."""
    scene = Scene(players=2, backs=0)
    scene.add(Seated, tuple(map(scene.arms, answered)), after=1)
    scene.lays("A", "R1 R2 R3", after=10)
    scene.lays("B", "R1 R2 R3 | B1 B2 B3", after=10)
    scene.lays("A", "R1 R2 R3 R4 | B1 B2 B3", after=10)
    return scene


def test_the_arms_that_answered_at_the_deal_tell_who_plays_first():
    unknown, known = _first_round(["", ""]), _first_round("AB")
    assert unknown.story == known.story == "A played, B played"
    assert (unknown.sure[0], known.sure[0]) == (False, True)


def test_nobody_is_surely_misnamed_if_other_children_answered_at_the_deal():
    assert not any(_first_round("BA").sure)


def test_unknown_seats_are_filled_in_turn_order_as_arms_come_from_new_places():
    arms = [Arm(SEATS[who]) for who in "BBCBAC"]
    assert seats_of(arms, ((),) * 3, first=1) == [1, 1, 2, 1, 0, 2]


def test_tiles_that_another_lays_from_a_childs_rack_are_the_childs(scene):
    for text in ("R1", "R1 R2", "R1 R2 R3"):
        scene.lays("C", text, fetched=SEATS["A"])
    scene.draws("BC")
    assert (scene.story, scene.account.game.racks) == ("A played, B drew, C drew", (7, 11, 11))


def test_a_set_that_another_finishes_is_one_play(scene):
    scene.lays("A", "R1 R2")
    scene.lays("C", "R1 R2 R3")
    scene.draws("BC")
    assert (scene.story, scene.fouls) == ("A played, B drew, C drew", [])


def test_sleeves_tell_apart_two_who_sit_shoulder_to_shoulder():
    scene, sets = Scene((12, 12, 12), backs=0), []
    sleeves = {"A": (0.5, 0, -0.5), "B": (-0.5, 0, 0.5), "C": (0, 0, 0)}
    scene.seats = SEATS | {"B": SEATS["A"] - 0.05}
    for number, who in enumerate("ABCAABC", 1):
        sets.append(f"R{number} B{number} G{number}")
        arms = scene.arms(who, colour=sleeves[who])
        scene.add(TableChanged, parse_table(" | ".join(sets)), arms, after=3)
    assert [(move.seat, len(move.tiles)) for move in scene.moves] == [
        *((seat, 3) for seat in range(3)),
        (0, 6),
        (1, 3),
    ]


def test_a_tile_that_either_of_two_hands_may_have_laid_is_decided_by_who_goes_on():
    for next_to_draw, story in (("B", "A played, B drew"), ("C", "A played, B played, C drew")):
        scene = Scene((9, 9, 9)).seated()
        scene.lays("A", "R1 R2 R3")
        arms = scene.arms("A", chance=0.5) + scene.arms("B", chance=0.5)
        scene.add(TableChanged, parse_table("R1 R2 R3 R4"), arms, after=5)
        scene.draws(next_to_draw)
        assert scene.story == story


# Gaps, taps and answers


def test_draws_while_the_camera_was_blind_are_expected(scene):
    scene.draws("A")
    scene.blind(60)
    scene.draws("A")
    assert scene.story == f"{ROUND}, A drew"


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("blind", "winners"), [(1, (0,)), (60, ())])
def test_a_gap_with_time_for_a_round_of_draws_holds_back_a_win(players, blind, winners):
    scene = Scene((1, 5, 5, 5)[:players], "R1 R2 R3").seated()
    scene.draws("ABCD"[:players])
    scene.blind(blind)
    scene.lays("A", "R1 R2 R3 R4 R5 R6")
    assert (scene.account.game.winners, scene.account.maybe_out) == (
        winners,
        None if winners else 0,
    )


def test_a_wrong_table_may_have_been_mended_and_played_on_while_the_camera_was_blind(scene):
    scene.lays("A", "R1 R2 R3 R5")
    scene.blind(60)
    scene.lays(None, "R1 R2 R3 R4 | B7 R7 G7", after=0.1)
    assert (scene.fouls, scene.sure[-1]) == ([], False)


def test_seats_are_learned_again_when_the_camera_is_turned(scene):
    scene.draws("A")
    scene.seats = {who: -seat for who, seat in SEATS.items()}
    scene.blind(1, turned=True)
    scene.draws("BCABC")
    assert scene.story == f"{ROUND}, {ROUND}"


@pytest.mark.parametrize("seat", range(3))
def test_a_play_that_nobody_saw_is_asked_about_and_the_answer_holds(scene, seat):
    scene.blind(4)
    scene.lays(None, "R1 R2 R3", after=0.1)
    told = scene.account
    assert told.asked == (len(told.turns) - 1,)
    assert not told.is_sure(told.turns[-1])
    scene.log.append(Answer(told.turns[-1].seconds, seat))
    assert (scene.moves[-1][:2], scene.account.asked) == ((seat, "played"), ())


def test_a_play_that_nobody_saw_is_no_longer_asked_about_once_the_next_turns_tell(scene):
    scene.blind(60)
    scene.lays(None, "R1 R2 R3", after=0.1)
    scene.draws("CAB", after=3)
    assert (scene.story, scene.account.asked) == ("A drew, B played, C drew, A drew, B drew", ())


@pytest.mark.parametrize("seat", range(3))
def test_an_answer_holds_against_the_camera(scene, seat):
    for text in ("R1", "R1 R2", "R1 R2 R3"):
        scene.lays("A", text)
    scene.log.append(Answer(scene.seconds, seat))
    scene.draws("BCABC"[seat : seat + 2])
    events = (turn.event for turn in scene.account.turns)
    assert [event.seat for event in events if isinstance(event, Played)] == [seat]


def test_the_count_is_lost_in_a_gap_until_people_give_it(scene):
    scene.blind(20)
    assert scene.account.lost_count == (10, 10, 10)
    scene.add(Counted, (11, 11, 10), after=5)
    scene.draws("CA")
    assert (scene.story, scene.account.lost_count) == ("A drew, B drew, C drew, A drew", None)


@pytest.mark.parametrize(("to_play", "racks"), [(0, (6, 10, 10)), (1, (7, 9, 10))])
def test_whose_turn_it_is_tells_who_sits_where_in_a_new_view(scene, to_play, racks):
    scene.lays("A", "R1 R2 R3")
    scene.blind(1, turned=True)
    scene.add(Counted, (7, 10, 10), to_play, after=5)
    scene.lays("D", "R1 R2 R3 R4")
    scene.add(Ended, after=5)
    assert scene.account.game.racks == racks


@pytest.mark.parametrize("showing", ["", "R1 R2 R3", "R1 R2 R3 | B7"])
def test_tiles_that_are_hidden_while_people_count_are_on_no_rack(showing):
    scene = Scene((9, 9, 9), table := "R1 R2 R3 | B7 G7 Y7").seated()
    scene.blind(1, turned=True)
    scene.lays(None, showing, after=0.1)
    scene.add(Counted, (10, 10, 10), 0, after=2)
    scene.lays(None, table, after=3)
    scene.draws("ABC")
    assert (scene.account.game.racks, scene.fouls) == ((11, 11, 11), [])


def test_no_count_is_lost_before_the_game_has_begun():
    scene = Scene()
    scene.blind(60, turned=True)
    assert scene.account.lost_count is None


@pytest.mark.parametrize("tried", ["", " | Y1 Y5"])
def test_two_plays_in_a_gap_are_shared_out_by_the_counts_and_nobody_is_blamed(tried):
    scene = Scene().seated()
    scene.blind(30)
    scene.lays(None, f"R1 R2 R3 R4 | B7 G7 Y7{tried}", after=0.1)
    scene.add(Counted, (6, 7, 10 - len(tried) // 4), after=5)
    if tried:
        scene.lays("C", "R1 R2 R3 R4 | B7 G7 Y7")
    scene.draws("C")
    scene.lays("A", "R1 R2 R3 R4 R5 | B7 G7 Y7")
    scene.lays("B", "R1 R2 R3 R4 R5 R6 | B7 G7 Y7")
    scene.draws("C")
    assert (scene.account.game.racks, scene.fouls) == ((5, 6, 12), [])


def test_all_that_was_played_in_a_gap_crowns_nobody():
    scene = Scene((5, 9, 9)).seated()
    scene.blind(30)
    scene.lays(None, "R1 R2 R3 | B7 G7 Y7", after=0.1)
    scene.add(Ended, after=5)
    assert (scene.account.game.winners, bool(scene.account.lost_count)) == ((), True)


def test_saying_whose_one_turn_was_mends_a_whole_game_that_another_child_began():
    scene = Scene()
    scene.lays("B", "R1 R2 R3")
    scene.draws("CABCAB")
    scene.log.append(Answer(scene.seconds, 1))
    scene.draws("C")
    scene.lays("A", "R1 R2 R3 | B7 G7 Y7")
    scene.draws("B")
    assert scene.story.startswith("B played, C drew, A drew, B drew")
    assert scene.account.game.racks == (8, 9, 12)


def test_the_last_games_tiles_are_no_move_of_the_next():
    scene, old = Scene(), "R1 R2 R3 R4 | B7 G7 Y7 | G1 G2 G3 | Y8 Y9 Y10"
    scene.log[0] = TableChanged(0, parse_table(old))
    assert (scene.story, scene.account.under_way) == ("", None)
    for left in ("R1 R2 R3 R4 | Y8 Y9", "R1 R2", ""):
        scene.lays("A", left, after=2)
    scene.draws("ABC" * 9, after=1)
    scene.lays("A", "B1 B2 B3", after=30)
    scene.draws("BC")
    assert (scene.story, scene.fouls) == ("A played, B drew, C drew", [])


def test_an_answer_after_the_end_changes_nothing(scene):
    scene.tap(scene.account.game.recount(0, 0))
    scene.add(Answer, 2, after=5)
    assert (scene.account.game, scene.account.turns) == (scene.game, ())


def test_a_draw_that_is_tapped_and_then_seen_counts_once(scene):
    scene.tap(Drew(0))
    scene.draws("AB", after=3)
    assert (scene.story, scene.account.game.racks) == ("B drew", (11, 11, 10))


def test_a_draw_that_is_tapped_and_never_seen_takes_nothing_from_the_next_child(scene):
    scene.tap(Drew(0))
    scene.draws("BC")
    assert scene.story == "B drew, C drew"


def test_a_play_that_is_seen_and_then_tapped_counts_once(scene):
    scene.lays("A", "R1 R2 R3")
    scene.tap(Played(0, parse_table("R1 R2 R3")))
    scene.draws("B")
    assert (scene.story, scene.account.game.racks) == ("B drew", (7, 11, 10))


def test_a_recount_holds_and_leaves_the_play_under_way(scene):
    scene.lays("A", "R1 R2 R3")
    scene.tap(scene.account.game.recount(2, 4))
    assert scene.account.under_way == 0
    scene.draws("BC")
    assert (scene.story, scene.account.game.racks) == ("A played, B drew, C drew", (7, 11, 5))


# Before and after the game


@pytest.mark.parametrize(("seed", "players"), [(2, 4), (4, 3), (6, 2), (12, 2)])
def test_the_deal_and_the_tiles_turned_up_for_who_starts_are_no_turns_and_no_fouls(seed, players):
    evening = play_evening(seed, players, PERFECT, dealt=True)
    accountant = Accountant(evening.game)
    before = accountant.account([one for one in evening.log if one.seconds < evening.begun[0]])
    assert (before.phase, before.turns, before.verdict) == (Phase.STARTING, (), None)
    told = accountant.account([one for one in evening.log if one.seconds < evening.begun[4]])
    assert told.phase is Phase.PLAYING
    assert [move for _, move in moves_of(evening.game, told.turns)][:3] == list(evening.moves[:3])


def test_a_game_may_begin_straight_after_the_deal():
    scene = Scene(players=2, rules="kids-small", backs=42)
    scene.at_the_pile("A", Sign.MIXED)
    scene.draws("AB" * 9, after=1)
    assert (scene.account.phase, scene.story) == (Phase.DEALING, "")
    scene.lays("A", "R1 R2 R3", after=20)
    scene.draws("BA")
    assert scene.story == "A played, B drew, A drew"


def test_the_last_tile_ends_the_game_but_not_in_a_wrong_set():
    scene = Scene((1, 5, 5), "R1 R2 R3")
    scene.lays("A", "R1 R2 R3 R5")
    assert scene.account.game.winners == ()
    scene.lays("A", "R1 R2 R3 R4")
    assert scene.account.game.winners == (0,)
    scene.lays("B", "")  # the tiles are put away
    scene.at_the_pile("C", Sign.MIXED)
    scene.add(Ended, after=5)
    told = scene.account
    assert (scene.story, told.phase, told.game.winners) == ("A played", Phase.OVER, (0,))


def test_a_game_that_goes_on_after_a_win_had_a_draw_that_was_missed():
    scene = Scene((1, 5, 5), "R1 R2 R3").seated()
    scene.lays("A", "R1 R2 R3 R4 R5", after=20)
    assert scene.account.game.winners == (0,)
    scene.lays("B", "R1 R2 R3 R4 R5 R6")
    scene.draws("CAB")
    assert (scene.account.game.winners, scene.story.count("played"), scene.fouls) == ((), 2, [])


def test_a_win_that_may_be_another_childs_play_is_held_back_until_people_say():
    scene = Scene((1, 5, 5), "R1 R2 R3")
    scene.blind(60)
    scene.lays(None, "R1 R2 R3 R4", after=0.1)
    assert (scene.account.game.winners, scene.account.maybe_out) == ((), 0)
    scene.add(Told, scene.game.apply(Played(0, parse_table("R1 R2 R3 R4"))), after=5)
    assert (scene.account.game.winners, scene.account.phase) == ((0,), Phase.OVER)


def test_a_child_may_be_out_if_a_round_of_draws_rests_on_touches_of_the_pile():
    scene = Scene((2, 5), "R1 R2 R3").seated()
    scene.at_the_pile("A", Sign.CHANGED)
    scene.at_the_pile("B", Sign.TOUCHED)
    scene.lays("A", "R1 R2 R3 R4 R5 R6")
    assert (scene.account.game.winners, scene.account.maybe_out) == ((), 0)


def test_a_tile_that_was_overlooked_crowns_nobody_once_the_game_has_gone_on():
    scene = Scene((1, 5, 5), "R1 R2 R3").seated()
    scene.lays("A", "R1 R2 R3 R4")
    scene.draws("B")
    scene.lays(None, "R1 R2 R3 R4 R5", reread=True)
    assert scene.account.game.winners == ()
    scene.lays("C", "R1 R2 R3 R4 R5 R6")
    assert (scene.story, scene.account.under_way) == ("A played, B drew", 2)


# The log


def test_tables_are_the_same_if_the_same_tiles_lie_together():
    table = parse_table("R1 R2 R3 | R4 R5 R6")
    assert same_table(table, parse_table("R6 R5 R4 | R1 R2 R3"))
    assert not same_table(table, parse_table("R1 R2 R3 R4 R5 R6"))


def test_an_accountant_agrees_with_account_however_the_log_is_revised(scene):
    scene.lays("A", "R1 R2 R3")
    scene.draws("BC")
    log, accountant = scene.log, Accountant(scene.game)
    other_hand = replace(log[-3], arms=scene.arms("B"))
    revisions = [log, log[:-2], log, [*log[:-3], other_hand, *log[-2:]], log[:3] + log[4:], [], log]
    for revised in revisions:
        assert accountant.account(revised) == account(scene.game, revised)
    assert account(scene.game, log[:2] + log[:1:-1]) == account(scene.game, log)


def test_an_accountant_agrees_with_account_after_a_change_far_back(scene):
    for _ in range(150):
        scene.at_the_pile("B", Sign.OUT_OF_VIEW)
    assert len(scene.account.turns) == 3
    del scene.log[4]
    assert scene.account == account(scene.game, scene.log)
    assert len(scene.account.turns) == 2
