"""From what a watcher reports to the stored game, with taps in between."""

import numpy as np
import pytest

from engine import JOKER, Rules, parse_table
from engine.play.events import Settings, UnderWay
from engine.play.following import Follower
from engine.play.following.follower import LONGEST_WAIT
from engine.play.hearing import Claim
from vision import Activity, Change, Doubt, Layout, Photo, Pile, Reach, SeenSet, SeenTile, Sight
from webui.referee.following import live
from webui.referee.following.live import LiveGame
from webui.referee.game.corrections import reassigned, undone
from webui.referee.game.hearing import answer, tap
from webui.referee.game.history import history
from webui.referee.game.questions import open_question
from webui.referee.game.seeing import typed
from webui.referee.live_table import Rest, Seen
from webui.referee.pictures import snapshot
from webui.schema.hearings import Reply
from webui.storage.games.records import Entry, Player, Setup, Standing, new_record
from webui.storage.games.store import Store

PHOTO = Photo.from_pixels(np.zeros((60, 80, 3), np.uint8))
ROOTS = {"Ana": (40, 60), "Ben": (0, 30), "Cas": (40, 0)}


class Table:
    def __init__(self, folder, pile=Pile.SMALLER, drawers=ROOTS, lying="", racks=None):
        self.pile, seats = pile, len(racks or ROOTS)
        players = tuple(map(Player, ROOTS, ["fox", "owl", "pig"]))[:seats]
        under_way = racks and UnderWay(table=(), racks=racks, opened=(True,) * seats)
        settings = Settings(rules=Rules(), players=seats, under_way=under_way)
        self.store = Store(folder)
        record = self.store.create(new_record(Setup(players, settings)))
        self.id, self.game, self.seconds = record.id, LiveGame(self.store, record), 0
        self.layout = typed(parse_table(lying)).layout
        self.rests()
        for name in drawers:
            self.draws(name)

    @property
    def record(self):
        return self.store.load(self.id)

    @property
    def lines(self):
        return [(line.seat, line.kind) for line in history(self.record).history[3:]]

    def rests(self, name=None, **change):
        self.seconds += 5
        reach = name and Reach(self.seconds - 1, self.seconds, (40, 30), ROOTS[name], 0.05, ())
        changes = (Change(self.seconds, (reach,), **change),) if reach else ()
        self.seen = Seen(
            PHOTO, Sight(Activity.STEADY, self.layout, changes=changes), self.seconds, False
        )
        self.game.rested(self.seen, Rest(1, self.seconds, self.layout, snapshot(PHOTO, None)))

    def draws(self, name):
        self.rests(name, pile=self.pile)

    def lays(self, name, text):
        self.layout = typed(parse_table(text)).layout
        self.rests(name, layout=self.layout)


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def test_a_play_is_stored_with_its_picture_when_the_next_child_acts(table):
    table.lays("Ana", "R1 R2 R3")
    assert (table.lines, table.game.state(table.seen).seat) == ([], 0)
    table.draws("Ben")
    assert table.lines == [(0, "played"), (1, "drew")]
    assert table.store.jpeg(table.id, table.record.entries[3].seen.picture.id)


def test_the_referee_names_who_left_a_wrong_table_and_keeps_it_in_the_history(table):
    table.lays("Ana", "R1 R2 R5")
    table.draws("Ben")
    assert "Ana" in table.game.state(table.seen).nudge
    assert table.game.state(None).nudge is None

    table.lays("Ana", "")
    assert table.game.state(table.seen).nudge is None
    assert table.lines == [(0, "drew"), (1, "drew")]
    refused = [(one.seat, one.reason, one.standing) for one in table.record.refusals]
    assert refused == [(0, "gap", Standing.PUT_BACK)]


def test_who_may_be_out_is_asked_once_the_table_has_been_left_to_rest(table, monkeypatch):
    monkeypatch.setattr(Follower, "maybe_out", 0)
    monkeypatch.setattr(live, "monotonic", lambda: table.seconds)
    table.lays("Ana", "R1 R2 R3")
    table.seconds += live.NUDGE_AFTER
    assert table.game.state(table.seen).nudge is None
    table.seconds += LONGEST_WAIT - live.NUDGE_AFTER
    assert table.game.state(table.seen).nudge == "Ana, is your rack empty? Then tap the cup."


def test_a_back_that_passes_for_an_unsure_joker_is_no_play(table):
    table.layout = Layout((SeenSet((SeenTile(JOKER, False, ()),)),))
    table.rests("Ana", layout=table.layout)
    table.draws("Ben")
    assert table.lines == [(0, "drew"), (1, "drew")]


def test_an_unsure_joker_that_may_belong_to_the_tiles_beside_it_is_no_back(table):
    pair = SeenSet(typed(parse_table("B8 G8")).layout.sets[0].tiles, Doubt.GAP)
    table.layout = Layout((pair, SeenSet((SeenTile(JOKER, False, ()),), Doubt.GAP)))
    table.rests("Ana", layout=table.layout)
    table.draws("Ben")
    assert table.record.game.racks[0] == table.record.game.racks[2] - 3


def test_taking_a_back_that_passed_for_a_joker_is_a_draw(table):
    for name, sets in (("Ana", (SeenSet((SeenTile(JOKER, False, ()),)),)), ("Ben", ())):
        table.layout = Layout(sets)
        table.rests(name, layout=table.layout)
    assert table.lines == [(0, "drew"), (1, "drew")]


@pytest.mark.parametrize(("back", "kind"), [(12, "drew"), (60, "played")])
def test_a_lone_unsure_tile_is_no_play_if_it_lies_among_the_backs(table, back, kind):
    face, beside = (((x, 0), (x + 8, 0), (x + 8, 10), (x, 10)) for x in (0, back))
    lone = SeenSet((SeenTile(parse_table("R1")[0][0], False, face),))
    table.layout = Layout((lone,), backs=(beside,))
    table.rests("Ana", layout=table.layout)
    table.draws("Ben")
    assert table.lines == [(0, kind), (1, "drew")]


def test_a_lone_tile_that_backs_partly_hide_is_no_play_however_plain_it_seems(table):
    face, beside = (((x, 0), (x + 8, 0), (x + 8, 10), (x, 10)) for x in (0, 6))
    lone = SeenSet((SeenTile(parse_table("B7")[0][0], True, face),), Doubt.HIDDEN)
    table.layout = Layout((lone,), backs=(beside,))
    table.rests("Ana", layout=table.layout)
    table.draws("Ben")
    assert table.lines == [(0, "drew"), (1, "drew")]


def test_a_table_that_nobody_read_is_stored_if_it_makes_the_turns_right(table):
    wrong, right = (typed(parse_table(text)).layout for text in ("R2 R3", "R1 R2 R3"))
    table.layout = right
    reaches = [Reach(n + 19, n + 20, (40, 30), ROOTS[who], 0.05, ()) for n, who in enumerate(ROOTS)]
    changes = (
        Change(20, (reaches[0],), wrong, otherwise=((right, 0.2),)),
        Change(21, (reaches[1],), right, Pile.SMALLER),
    )
    seen = Seen(PHOTO, Sight(Activity.STEADY, right, changes=changes), 22, False)
    table.game.rested(seen, Rest(1, 22, right, snapshot(PHOTO, None)))
    assert table.lines == [(0, "played"), (1, "drew")]
    assert table.record.game.racks[0] == table.record.game.racks[1] - 4


def test_tiles_that_lie_there_from_the_first_picture_are_asked_about(tmp_path):
    assert Table(tmp_path, drawers=(), lying="R1 R2 R3").record.in_doubt == 1


def test_taps_and_an_undo_are_heeded(table):
    record = table.record
    table.store.save(record.with_entry(Entry(record.game.draw().event)))
    table.draws("Ana")
    table.draws("Ben")
    assert table.lines == [(0, "drew"), (1, "drew")]

    table.store.save(table.record.cut_to(4))
    table.lays("Ben", "R1 R2 R3")
    table.draws("Cas")
    assert table.lines == [(0, "drew"), (1, "played"), (2, "drew")]


@pytest.mark.parametrize("draws", [False, True], ids=["alone", "then one unseen, one seen"])
def test_one_answer_says_whose_all_plays_were_after_a_first_draw_that_nobody_saw(tmp_path, draws):
    table, runs, seats = Table(tmp_path, Pile.BEYOND, drawers=()), {}, []
    if draws:
        table.seconds += 2
        for tried in ("R1 B5", ""):
            table.lays("Ben", tried)
        table.seconds += 10
        table.draws("Cas")
    for seat in [0, 1, 2] * 3 if draws else [1, 2, 1, 2, 0, 1, 2, 1, 2]:
        if not table.record.in_doubt:
            table.seconds += 10
            runs[seat] = runs.get(seat, 2) + 1
            rows = (" ".join(f"{'RBG'[who]}{n + 1}" for n in range(runs[who])) for who in runs)
            table.lays([*ROOTS][seat], " | ".join(rows))
            seats.append(seat)

    def makers():
        return [line.seat for line in history(table.record).history if line.kind == "played"]

    assert makers()[0] == (seats[0] - 1) % 3
    table.store.save(reassigned(table.record, table.record.in_doubt, seats[0]))
    assert table.game.state(table.seen).seat == seats[-1]
    assert (makers(), table.record.in_doubt) == (seats[:-1], 0)
    assert len(seats) > 3
    kinds = [line.kind for line in history(table.record).history]
    assert kinds.index("played") == (3 if draws else 1)


def test_a_pile_out_of_view_is_said_once_and_the_game_goes_on(tmp_path, monkeypatch):
    clock = [0]
    monkeypatch.setattr(live, "monotonic", lambda: clock[0])
    table, said = Table(tmp_path, Pile.BEYOND), []
    for name in [*ROOTS] * 2:
        said.append(table.game.state(table.seen).notice)
        clock[0] += 20
        table.draws(name)
    assert [one for one in said if one] == [live.pile_notice()]
    assert table.lines == [(0, "drew"), (1, "drew"), (2, "drew")] * 2


@pytest.fixture
def gone_out(tmp_path):
    """Ben has said that he is out, although a round of draws too many had been counted."""
    table = Table(tmp_path, Pile.BEYOND, drawers=(), racks=(9, 4))
    table.seconds += 1
    moves = [(4, "Ana", ""), (6, "Ben", "R1 R2 R3"), (4, "Ana", "")]
    moves += [(9, "Ana", "R1 R2 R3 | B7 G7 Y7"), (9, "Ana", ""), (1.5, "Ana", "")]
    moves += [(4, "Ben", f"R1 R2 R3 R4 R5{more} | B7 G7 Y7") for more in ("", " R6")]
    for seconds, name, lying in moves:
        table.seconds += seconds - 5
        table.lays(name, lying) if lying else table.draws(name)
    assert table.record.game.racks == (10, 4)
    record = tap(table.record, Claim.OUT, typed(parse_table(lying))).record
    while record.hearing:
        asked = open_question(record)
        choice = next(one.value for one in asked.choices if one.value in ("1", "yes"))
        record = answer(record, Reply(question=asked.id, choice=choice)).record
    table.store.save(record)
    return table


def test_a_yes_to_being_out_takes_back_the_round_that_was_in_doubt(gone_out):
    gone_out.game.state(gone_out.seen)
    record = gone_out.record
    assert (record.game.racks, record.confirmed, record.in_doubt) == ((9, 0), True, 0)


def test_the_game_goes_on_with_that_round_if_the_win_is_undone(gone_out):
    gone_out.game.state(gone_out.seen)
    gone_out.store.save(undone(gone_out.record, None))
    gone_out.draws("Ana")
    gone_out.draws("Ben")
    assert gone_out.record.game.racks == (11, 2)


def test_a_count_that_is_put_right_together_with_a_win_is_kept(gone_out):
    record = gone_out.record
    gone_out.store.save(record.with_entry(Entry(record.game.recount(0, 2))))
    gone_out.game.state(gone_out.seen)
    assert gone_out.record.game.racks == (2, 0)


def test_a_lone_tile_that_a_person_added_is_no_back(table):
    backs = (((0, 0), (9, 0), (9, 9), (0, 9)),)
    table.layout = Layout((SeenSet((SeenTile(parse_table("R1")[0][0], True, ()),)),), backs=backs)
    table.rests("Ana", layout=table.layout)
    assert table.game.state(table.seen).seat == 0
