"""Messy games through the server, against a model that knows every rack.

Children forget to tap, tap the wrong button and make mistakes; the camera misreads; and every
question is answered truthfully.
"""

from collections import Counter
from io import BytesIO
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PIL import Image

from engine import Rules, best_move, format_table, judge_turn, parse_table
from engine.teaching.hints import simplest_move

Image.new("RGB", (16, 12)).save(_file := BytesIO(), "JPEG")
PHOTO = _file.getvalue()

ASKED = Counter()
running = precondition(lambda self: not self.over)


def tiles_of(table):
    return Counter(str(tile) for tiles in table for tile in tiles)


class Evening(RuleBasedStateMachine):
    new_game = None

    @initialize(box=st.sampled_from(["kids", "kids-small"]), seed=st.integers(0, 10**6))
    def deal(self, box, seed):
        self.rules, self.random = Rules.preset(box), Random(seed)
        self.seats = self.random.randint(2, self.rules.max_players)
        self.pile = self.random.sample(self.rules.box, len(self.rules.box))
        self.racks = [[self.pile.pop() for _ in range(9)] for _ in range(self.seats)]
        self.opened, self.table, self.seat, self.passes = [False] * self.seats, (), 0, 0
        #: Each turn as its seat and the tiles played; the first `told` of them have been tapped.
        self.turns, self.told, self.culprits = [], 0, []
        self.game = type(self).new_game(players=list("ABCD")[: self.seats], rules=box)

    @property
    def over(self):
        return not all(self.racks) or self.passes >= self.seats

    def take_turn(self):
        seat, rack = self.seat, self.racks[self.seat]
        find = self.random.choice([best_move, simplest_move])
        move = find(self.table, tuple(rack), self.rules, opened=self.opened[seat])
        if move.play:
            for tile in move.play:
                rack.remove(tile)
            self.table, self.opened[seat], self.passes = move.table, True, 0
        elif self.pile:
            rack.append(self.pile.pop())
        else:
            self.passes += 1
        self.turns.append((seat, sorted(map(str, move.play))))
        self.seat = (seat + 1) % self.seats
        return seat

    @running
    @rule(forgets=st.booleans(), button=st.booleans(), misreads=st.booleans())
    def play(self, forgets, button, misreads):
        seat = self.take_turn()
        untold = self.turns[self.told :]
        # Nothing on the table tells of a whole round with no tap.
        if forgets and len(untold) < self.seats and not self.over:
            return
        played, in_turn = untold[-1][1], len(untold) == 1
        if not self.racks[seat] and button:
            claim = self.random.choice(["out", "done"])
        elif button and played and in_turn:  # Done shows the face of the one to play
            claim = "done"
        elif button and not played and (in_turn or any(tiles for _seat, tiles in untold)):
            claim = "drew"
        else:
            claim = "mine"
        self.tap(claim, seat, self.table, misreads)
        self.told = len(self.turns)

    @running
    @rule(claim=st.sampled_from(["mine", "done", "drew"]), pockets=st.booleans())
    def make_a_mistake(self, claim, pockets):
        """Pocket a tile or lay a wrong one, be refused, and put the table back."""
        table = [list(tiles) for tiles in self.table]
        if pockets and table:
            self.random.choice(table).pop()
        else:
            self.random.choice(table or [[]]).append(self.random.choice(self.racks[self.seat]))
        reason = judge_turn(self.table, table, self.rules).reason
        if self.told < len(self.turns) and (pockets or claim == "mine"):
            return  # a tile of a turn that nobody saw leaves no trace
        if reason in (None, "nothing_played"):
            return
        self.culprits.append(self.seat)
        assert self.tap(claim, self.seat, table, misreads=False)["refusal"]["seat"] == self.seat
        lying = self.game.post("refusal", action="put_back")["table"]
        assert tiles_of(parse_table(lying)) == tiles_of(self.table)
        self.table, self.told = parse_table(lying), len(self.turns)

    def tap(self, claim, seat, table, misreads):
        sets = [{"tiles": [{"tile": str(tile)} for tile in tiles]} for tiles in table]
        if misreads and sets:
            self.misread(self.random.choice(sets)["tiles"])
        named = {"seat": seat} if claim == "mine" else {}
        state = self.game.tap(claim, sets=sets, photo=PHOTO, **named)
        while question := state.get("question"):
            ASKED[question["about"]] += 1
            reply = self.truth(question, seat, table)
            state = self.game.post("answers", question=question["id"], **reply)
        return state

    def misread(self, tiles):
        """Any tile may be unclear. One of a set that lay there before may be plainly wrong."""
        stored = parse_table(self.game.get()["table"])
        old = tuple(parse_table(" ".join(tile["tile"] for tile in tiles))[0]) in stored
        unseen = [t for t in map(str, self.pile) if t not in tiles_of(self.table) and t != "J"]
        tile = self.random.choice(tiles)
        if old and unseen and tiles_of(self.table)[tile["tile"]] == 1:
            tile["tile"] = self.random.choice(unseen)
        else:
            tile |= {"tile": str(self.random.choice(self.rules.box)), "sure": False}
            if tiles_of([[t["tile"] for t in tiles]]) in [tiles_of([one]) for one in stored]:
                tiles.append({"tile": "J", "sure": False})  # or it would pass for a known set

    def truth(self, question, tapper, table):
        about, untold = question["about"], dict(self.turns[self.told :])
        if about == "reading":
            return {"table": format_table(table)}
        if about == "still_there":
            return {"choice": "yes" if tiles_of(table) == tiles_of(self.table) else "no"}
        if about == "drew":
            return {"choice": "no" if untold[question["seat"]] else "yes"}
        if about == "which_tiles":
            (shown,), own, places = question["exhibits"], list(untold[question["seat"]]), []
            for row, place in shown["asked"]:
                if (tile := shown["sets"][row]["tiles"][place]["tile"]) in own:
                    own.remove(tile)
                    places.append([row, place])
            return {"tiles": places}
        if about == "just_now":
            return {"choice": "yes"}
        assert about in ("who_played", "who_drew", "whose_fault")
        return {"choice": str(tapper)}

    @invariant()
    def nobody_has_another_childs_move(self):
        history, state = self.game.get("/history"), self.game.get()
        heard = [(line["seat"], sorted(line["from_rack"])) for line in history["history"]]
        assert heard == self.turns[: self.told]
        assert [line["seat"] for line in history.get("refused", [])] == self.culprits

        counts, lying = [one["tiles"] for one in state["players"]], parse_table(state["table"])
        assert sum(counts) + state["pile"] + tiles_of(lying).total() == len(self.rules.box)
        if self.told == len(self.turns):
            assert (counts, state["pile"]) == (list(map(len, self.racks)), len(self.pile))
            fewest = [seat for seat, count in enumerate(counts) if count == min(counts)]
            assert state["winners"] == (fewest if self.over else [])

    @precondition(lambda self: self.over)
    @rule()
    def no_turn_follows_the_end(self):
        assert self.game.post("taps", 409, claim="drew")["error"] == "game_over"


@pytest.mark.parametrize("evenings", [2, pytest.param(12, marks=pytest.mark.thorough)])
def test_messy_evenings(new_game, monkeypatch, evenings):
    monkeypatch.setattr(Evening, "new_game", new_game)
    seeded = settings(
        max_examples=evenings,
        stateful_step_count=70,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
    )
    run_state_machine_as_test(Evening, settings=seeded)
    if evenings > 2:
        kinds = "reading still_there drew which_tiles who_played who_drew whose_fault"
        assert set(ASKED) >= set(kinds.split())
