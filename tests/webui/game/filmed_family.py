"""A messy family that also uses a camera. What that observes goes straight to the referee."""

import cmath
import math
from contextlib import nullcontext
from dataclasses import replace
from itertools import cycle

import numpy as np

from engine import best_move
from tests.webui.game.messy_family import MessyFamily, names_of
from vision import Activity, Arm, Photo, PileMoved, Sight, TilesMoved, Unseen
from webui.referee.game.seeing import typed
from webui.referee.live.live_table import Rest, Seen
from webui.referee.tables.pictures import snapshot

PHOTO = Photo.from_pixels(np.zeros((60, 80, 3), np.uint8))


class FilmedFamily(MessyFamily):
    """`follower(path)` gives what follows that game. `seconds` is the server's clock."""

    def __init__(self, seed, send, restart, failing_disk, follower):
        super().__init__(seed, send, restart, failing_disk)
        self.seconds, self.follower, self.restart_server = 0.0, follower, restart
        self.around = self.random.uniform(0, math.tau)
        #: Whether the stored game has every turn so far.
        self.all_stored = True

    def play(self):
        """One whole game, in which each way to show the table comes round in turn."""
        ways = cycle(self.random.sample(["camera", "photos", "screen"], 3))
        while not self.over:
            way, turns = next(ways), self.random.randint(3, 9)
            self.met[way] += 1
            self.by_photos = way == "photos"
            if way == "camera":
                self.play_filmed(2 * turns)
            else:
                self.play_by_hand(turns)
        state, history = self.get(), self.get("/history")
        assert [one["tiles"] for one in state["players"]] == list(map(len, self.racks))
        assert state["winners"] == self.winners
        assert {line["seat"] for line in history.get("refused", [])} == self.culprits

    def play_filmed(self, turns):
        """A restart loses the camera, so here it comes only with a gap."""
        first, self.restart, self.all_stored = len(self.turns), lambda: None, True
        self.begin_filming()
        while not self.over and len(self.turns) < first + turns:
            if len(self.turns) >= first + self.seats and self.happens("gap", 0.12):
                self.play_unseen()
            else:
                self.play_in_view()
            self.answer_all()
        if self.over and not self.get()["winners"]:  # the referee would rather ask than crown
            self.tell_filmed(self.turns[-1], after_a_play=False)
        self.send("POST", f"{self.path}/live", {"device": "a", "follow": False})

        # A play that nobody has followed yet is now one that nobody tapped.
        state, self.restart = self.get(), self.restart_server
        self.forgotten = int(not self.over and state["to_play"] != self.seat)
        self.shown = len(self.turns) - self.forgotten
        self.exact_from = (len(self.get("/history")["history"]), self.shown, state["turn"])

    def play_in_view(self):
        arms, before, backs = self.arms(), self.table, len(self.pile)
        if self.happens("wrong try", 0.15):
            for table in (*before, tuple(self.racks[self.seat][:1])), before:
                self.observe(TilesMoved(0, typed(table).layout, arms), lying=table)
        turn = self.take_turn()
        if turn.tiles:
            self.observe(TilesMoved(0, typed(self.table).layout, arms))
        is_pass = not (turn.tiles or backs)
        if is_pass or self.happens("tap", 0.25):
            self.tell_filmed(turn, after_a_play=not (turn.tiles or self.all_stored))
        else:
            self.all_stored = not turn.tiles
        if len(self.pile) < backs:
            self.observe(PileMoved(0, arms, 1, 0, len(self.pile), 1), after=2)

    def tell_filmed(self, turn, after_a_play):
        if not self.get()["winners"]:
            self.shown = len(self.turns) - 1 - after_a_play
            self.tap("mine", turn, self.table)
            if not self.over and self.happens("undone turn", 0.2):
                self.post("undo")
                self.shown = len(self.turns) - 1
                self.tap("mine", turn, self.table)
        self.all_stored = True

    def play_unseen(self):
        """Somebody is still in the game afterwards, and the pile has not run out."""
        before, backs, lasted = self.table, len(self.pile), 6
        for _ in range(self.random.randint(0, 3)):
            if len(self.pile) > 1 and not self.would_go_out():
                self.take_turn()
                lasted += 8
        self.seconds, self.all_stored = self.seconds + lasted, False
        if self.happens("restart with a camera", 0.5):
            self.restart_server()
            self.around += self.happens("other camera", 0.3) * 2
            self.begin_filming()
            return
        changes = [TilesMoved(0, typed(self.table).layout)] * (self.table != before)
        changes += [PileMoved(0, (), 1, 0, len(self.pile), 1)] * (len(self.pile) < backs)
        self.observe(Unseen(0, lasted), *changes, after=0.1)

    def would_go_out(self):
        rack = self.racks[self.seat]
        return len(
            best_move(self.table, tuple(rack), self.rules, opened=self.opened[self.seat]).play
        ) == len(rack)

    def begin_filming(self):
        self.following()
        layout = typed(self.table).layout
        self.observe(TilesMoved(0, layout), PileMoved(0, (), 0, 0, len(self.pile), 0), after=1)

    def arms(self):
        angle = self.around + math.tau * self.seat / self.seats + self.random.gauss(0, 0.08)
        return (Arm(cmath.rect(0.45, angle)),)

    def observe(self, *observations, after=6, lying=None):
        self.seconds += after
        layout = typed(self.table if lying is None else lying).layout
        news = tuple(replace(one, seconds=self.seconds) for one in observations)
        sight = Sight(Activity.STEADY, layout, observations=news, since=self.seconds)
        told = (
            Seen(PHOTO, sight, self.seconds, False),
            Rest(1, self.seconds, layout, snapshot(PHOTO, None)),
        )
        with self.failing_disk() if self.happens("failed write", 0.1) else nullcontext():
            self.follower(self.path).see(*told)
        self.seconds += 0.5
        self.following()

    def following(self):
        return self.send("POST", f"{self.path}/live", {"device": "a", "follow": True})[1][
            "following"
        ]

    def answer_all(self):
        if "counts" in self.following():
            self.met["counts"] += 1
            counts = {"counts": list(map(len, self.racks)), "to_play": self.seat}
            assert self.send("POST", f"{self.path}/live/counts", counts)[0] == 200
        while question := self.get().get("question"):
            self.met["who_played"] += 1
            assert self.met["who_played"] < 20, f"{question['message']} is asked for ever"
            line = self.get(f"/history/{question['id'].removeprefix('turn-')}")
            seat = next(
                one.seat for one in reversed(self.turns) if one.tiles == names_of(line["from_rack"])
            )
            self.post("answers", question=question["id"], choice=str(seat))
            self.following()
