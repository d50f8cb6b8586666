"""From what a watcher reports to the stored game, with taps in between."""

import json
from dataclasses import replace

import numpy as np
import pytest

from engine import Rules, parse_table
from engine.play.events import Settings, UnderWay
from engine.play.hearing import Claim
from vision import Activity, Arm, Layout, Photo, PileMoved, Reach, Sight, TilesMoved, Unseen
from webui.referee.following.live import LiveGame
from webui.referee.following.saving import saved_file
from webui.referee.game import hearing
from webui.referee.game.corrections import reassigned
from webui.referee.game.history import history
from webui.referee.game.learning import keepsakes_of
from webui.referee.game.seeing import typed
from webui.referee.game.views import game_answer
from webui.referee.live.live_table import Rest, Seen
from webui.referee.tables.pictures import snapshot
from webui.schema.hearings import Reply
from webui.storage.children import Children
from webui.storage.games import store
from webui.storage.games.records import Entry, Player, Setup, Standing, new_record
from webui.storage.games.store import Store
from webui.words.problems import Problem

PHOTO = Photo.from_pixels(np.zeros((60, 80, 3), np.uint8))
ARMS = {"Ana": Arm(0.4j), "Ben": Arm(-0.5 + 0j), "Cas": Arm(-0.4j)}


class Table:
    """With no `backs`, the pile is out of view."""

    def __init__(self, folder, clock, backs=20, drawers=ARMS, racks=None):
        self.folder, self.clock, self.backs = folder, clock, backs
        players = tuple(map(Player, ARMS, ["fox", "owl", "pig"]))
        under_way = racks and UnderWay(table=(), racks=racks, opened=(True,) * 3)
        settings = Settings(rules=Rules(), players=3, under_way=under_way)
        self.store = Store(folder)
        record = self.store.create(new_record(Setup(players, settings)))
        self.id, self.game, self.layout = record.id, LiveGame(self.store, record), Layout(())
        self.sees(TilesMoved(0, self.layout), PileMoved(0, (), 0, 0, backs, 0))
        for name in drawers:
            self.draws(name)

    @property
    def record(self):
        return self.store.load(self.id)

    @property
    def lines(self):
        return [(line.seat, line.kind) for line in history(self.record).history[3:]]

    def sees(self, *observed, after=8):
        """What was observed has happened so many seconds after the last thing."""
        self.clock[0] = now = self.clock[0] + after
        observed = tuple(replace(one, seconds=now) for one in observed)
        sight = Sight(Activity.STEADY, self.layout, observations=observed, since=now)
        self.seen = Seen(PHOTO, sight, now, False)
        self.game.see(self.seen, Rest(1, now, self.layout, snapshot(PHOTO, None)))

    def draws(self, name):
        if self.backs:
            self.backs -= 1
            self.sees(PileMoved(0, (ARMS[name],), 1, 0, self.backs, 1))
        else:
            self.sees(Reach(0, 0, ARMS[name], idle=True))

    def lays(self, name, text):
        self.layout = typed(parse_table(text)).layout
        self.sees(TilesMoved(0, self.layout, (ARMS[name],) if name else ()))


@pytest.fixture
def table(tmp_path, clock):
    return Table(tmp_path, clock)


def test_a_play_is_stored_with_its_picture_when_the_next_child_acts(table):
    table.lays("Ana", "R1 R2 R3")
    assert (table.lines, table.game.state(table.seen).seat) == ([], 0)
    table.draws("Ben")
    assert table.lines == [(0, "played"), (1, "drew")]
    assert table.store.jpeg(table.id, table.record.entries[3].seen.picture.id)


def test_the_referee_names_who_left_a_wrong_table_and_keeps_it_in_the_history(tmp_path, clock):
    table = Table(tmp_path, clock, drawers=[*ARMS] * 2)  # one round leaves the seats in doubt
    table.lays("Ana", "R1 R2 R5")
    table.draws("Ben")
    table.draws("Cas")
    assert "Ana" in table.game.state(table.seen).nudge
    assert table.game.state(None).nudge is None

    table.lays("Ana", "")
    assert table.game.state(table.seen).nudge is None
    table.draws("Ana")
    assert table.record.game.table == ()
    refused = [(one.seat, one.reason, one.standing) for one in table.record.refusals]
    assert refused == [(0, "gap", Standing.PUT_BACK)]


@pytest.mark.parametrize("taps_out", [False, True])
@pytest.mark.parametrize("bens", ["B7 G7 Y7", "B7 G7 Y8"])
def test_a_wrong_set_is_marked_while_it_lies_and_its_makers_win_waits_for_an_adult(
    tmp_path, clock, bens, taps_out
):
    table, children = Table(tmp_path, clock, racks=(6, 9, 9)), Children(tmp_path)
    table.lays("Ana", "R1 R2 R5")
    for name in "Ben", "Cas", "Ana", "Ben":
        table.draws(name)
    state = table.game.state(table.seen)
    assert (state.refused.seat, state.nudge) == (0, None)
    for name in "Cas", "Ana":
        table.draws(name)
    table.lays("Ben", f"R1 R2 R5 | {bens}")
    for name in "Cas", "Ana", "Ben", "Cas":
        table.draws(name)
    last = f"R1 R2 R5 | {bens} | G1 G2 G3 G4 G5 G6 G7"
    if taps_out:
        record = hearing.tap(table.record, Claim.OUT, typed(parse_table(last))).record
        table.store.save(
            hearing.answer(record, Reply(question=record.hearing.id, choice="0")).record
        )
    else:
        table.lays("Ana", last)
    assert "Ana's move was not allowed" in game_answer(table.record).ending.note
    with pytest.raises(Problem, match="not over"):
        keepsakes_of(table.record, table.store, children)
    allowed = table.store.save(replace(table.record, confirmed=True))
    assert keepsakes_of(allowed, table.store, children).players[0].won


def test_what_is_seen_better_later_replaces_what_was_stored(table):
    table.lays("Ana", "R1 R2 R5")
    since = table.clock[0]
    table.draws("Ben")
    drew, table.layout = table.seen.sight.observations, typed(parse_table("R1 R2 R3")).layout
    better = (TilesMoved(since, table.layout, (ARMS["Ana"],)), *drew)
    sight = Sight(Activity.STEADY, table.layout, observations=better, since=since)
    table.game.see(replace(table.seen, sight=sight), None)
    assert table.lines == [(0, "played"), (1, "drew")]
    assert (table.record.game.table, table.record.refusals) == (parse_table("R1 R2 R3"), ())


def test_a_win_is_stored_at_once_and_can_be_undone(tmp_path, clock):
    table = Table(tmp_path, clock, racks=(2, 9, 9))
    table.lays("Ana", "R1 R2 R3")
    assert table.record.game.winners == (0,)
    table.store.save(table.record.cut_to(3))
    table.game.state(table.seen)
    assert (table.record.game.winners, table.lines) == ((), [])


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


def tapped(table, claim, text, seat=None):
    seen = typed(parse_table(text))
    return table.store.save(
        hearing.tap(table.record, claim, seen, seat, (), table.game.account).record
    )


def test_a_tap_asks_nothing_that_the_camera_is_sure_of(table):
    table.lays("Ana", "R1 R2 R3 | B7 G7 Y7")
    assert tapped(table, Claim.MINE, "Y7 G7 B7 | R1 R2 R3", seat=1).hearing is None
    table.game.state(table.seen)
    table.lays("Cas", "R1 R2 R3 R5 | B7 G7 Y7")
    assert tapped(table, Claim.DONE, "R1 R2 R3 R5 | B7 G7 Y7").refusal.seat == 2
    assert table.lines == [(0, "played"), (1, "drew")]


@pytest.mark.parametrize(
    ("arm", "shown"), [(None, "R1 R2 R3"), ("Ana", "R1 R2 R3 R4")], ids=["no arm", "more tiles"]
)
def test_a_tap_asks_what_the_camera_has_not_seen(table, arm, shown):
    table.lays(arm, "R1 R2 R3")
    assert game_answer(tapped(table, Claim.MINE, shown, seat=1)).question.message == "Did Ana draw?"


def test_a_play_that_nobody_was_seen_to_make_is_asked_about_and_the_answer_holds(table):
    table.sees(Unseen(0, 4), after=4)
    table.lays(None, "R1 R2 R3")
    table.store.save(reassigned(table.record, table.record.in_doubt, 1))
    table.game.state(table.seen)
    table.draws("Cas")
    assert (table.lines, table.record.in_doubt) == ([(0, "drew"), (1, "played"), (2, "drew")], 0)


def test_a_restart_keeps_the_seats_and_the_turn_under_way_and_asks_for_the_counts(table):
    table.lays("Ana", "R1 R2 R3")
    table.store = Store(table.folder)
    table.game = LiveGame(table.store, table.record)
    table.sees(TilesMoved(0, table.layout), PileMoved(0, (), 0, 0, table.backs - 1, 0))
    assert table.game.state(table.seen).counts == (7, 10, 10)
    for wrong in (7, 11), (7, 11, -1), (70, 11, 10):
        with pytest.raises(Problem):
            table.game.count(wrong)
    table.game.count((7, 11, 10))
    table.draws("Cas")
    assert table.lines == [(0, "played"), (1, "drew"), (2, "drew")]
    assert table.game.state(table.seen).counts is None


def pile_at(left, count):
    corners = (0, 0), (4, 0), (4, 6), (0, 6)
    backs = (tuple((left + x, 7 * n + y) for x, y in corners) for n in range(count))
    return Layout((), backs=tuple(backs))


@pytest.mark.parametrize(("left", "seated"), [(10, True), (30, False)], ids=["stayed", "moved"])
def test_the_seats_outlast_a_restart_if_the_tiles_lie_where_they_did(table, left, seated):
    table.layout = pile_at(10, 8)
    table.draws("Ana")
    table.game = LiveGame(Store(table.folder), table.record)
    table.layout = pile_at(left, 6)
    table.sees(PileMoved(0, (), 0, 0, table.backs, 0))
    assert all(table.game.account.seats) == seated


def test_turns_that_cannot_be_stored_are_stored_later_and_people_are_told(table, monkeypatch):
    def full(*_arguments):
        raise OSError("No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(store, "write_log", full)
        table.lays("Ana", "R1 R2 R3")
        table.draws("Ben")
        table.lays("Cas", "R1 R2 R3 | B7 G7 Y7")
        assert (table.lines, "disk" in table.game.state(table.seen).notice) == ([], True)
    table.draws("Ana")
    assert table.lines == [(0, "played"), (1, "drew"), (2, "played"), (0, "drew")]
    assert table.game.state(table.seen).notice is None


def test_a_wrong_starter_is_mended_for_the_whole_game_by_one_correction(tmp_path, clock):
    table = Table(tmp_path, clock, drawers=["Ben", "Cas", "Ana", "Ben"])
    table.store.save(reassigned(table.record, 4, 1))
    table.game.state(table.seen)
    table.draws("Cas")
    table.lays("Ana", "R1 R2 R3")
    table.draws("Ben")
    assert table.record.game.racks == (7, 12, 11)


def test_a_saved_game_is_the_whole_game_with_its_taps_and_restarts(table, rummy, tmp_path):
    table.lays("Ana", "R1 R2 R3")
    table.draws("Ben")
    table.store.save(table.record.with_entry(Entry(table.record.game.recount(2, 4))))
    table.draws("Cas")
    table.game = LiveGame(table.store, table.record)
    table.game.count((8, 11, 5))
    table.lays("Ben", "R1 R2 R3 | B7 G7 Y7")
    table.draws("Cas")
    (path := tmp_path / "game.zip").write_bytes(saved_file(table.store, table.record))
    *lines, last = map(json.loads, rummy("follow", path, "--json").output.splitlines())
    turns = [
        (one.seat, one.kind) for one in history(table.record).history if one.kind != "recounted"
    ]
    assert [(one["seat"], one["kind"]) for one in lines if "kind" in one] == turns
    assert [one["tiles"] for one in last["game"]["players"]] == [8, 8, 6]


def test_a_pile_out_of_view_is_said_once_and_the_game_goes_on(tmp_path, clock):
    table, said = Table(tmp_path, clock, backs=0), []
    for name in [*ARMS] * 2:
        said.append(table.game.state(table.seen).notice)
        clock[0] += 20
        table.draws(name)
    assert ["cannot see the pile" in one for one in said if one] == [True]
    assert table.lines == [(0, "drew"), (1, "drew"), (2, "drew")] * 2


def test_a_pile_of_the_small_box_is_said_to_be_one(tmp_path, clock):
    small = len(Rules.preset("kids-small").box) - 3 * Rules().hand
    table = Table(tmp_path, clock, backs=small, drawers=[*ARMS] * 2)
    assert "small box" in table.game.state(table.seen).notice
