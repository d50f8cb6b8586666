"""A family that plays through the routes with taps and photos, as messily as people do.

They know every rack, and answer every question truly. The one thing that they never do is to
forget a whole round of taps, which leaves no trace.
"""

from collections import Counter
from dataclasses import dataclass
from io import BytesIO
from random import Random

from PIL import Image

from engine import Rules, best_move, format_table, judge_turn, parse_table
from engine.teaching.hints import simplest_move

NAMES = ["Ana", "Ben", "Cas", "Dee"]
Image.new("RGB", (16, 12)).save(_file := BytesIO(), "JPEG")
#: It comes with a reading, so that the family decides what the reader gets wrong.
PHOTO = _file.getvalue()


@dataclass(frozen=True)
class Turn:
    seat: int
    #: Sorted. With none, it is a draw or a pass.
    tiles: tuple[str, ...] = ()


def names_of(tiles):
    return tuple(sorted(map(str, tiles)))


class MessyFamily:
    """`send(method, path, fields)` gives a status and JSON. A field `photo` is sent as that file.

    `restart()` restarts the server, and writes fail within the context `failing_disk()`.
    """

    def __init__(self, seed, send, restart, failing_disk):
        self.random, self.send = Random(seed), send
        self.restart, self.failing_disk = restart, failing_disk
        self.rules = Rules.preset(self.random.choice(["kids", "kids-small"]))
        self.seats = self.random.randint(2, self.rules.max_players)
        #: Or else on a screen. With photos, a draw may be tapped without a look at the table.
        self.by_photos = False
        self.pile = self.random.sample(self.rules.box, len(self.rules.box))
        self.racks = [[self.pile.pop() for _ in range(self.rules.hand)] for _ in range(self.seats)]
        self.opened, self.table, self.seat, self.passes = [False] * self.seats, (), 0, 0
        #: The referee has looked at the table after the first `shown` of them.
        self.turns, self.shown = [], 0
        #: Turns since then with no tap, and whether a draw was tapped without a look.
        self.forgotten, self.unseen = 0, False
        self.culprits, self.refused = set(), None
        #: The lines, the turns and the referee's number of them, before the history is exact.
        self.exact_from = (0, 0, 0)
        #: Mishaps and questions, by their kind.
        self.met = Counter()
        fields = {"players": NAMES[: self.seats], "rules": self.rules.name}
        self.path = "/api/games/" + send("POST", "/api/games", fields)[1]["id"]

    @property
    def over(self):
        return not all(self.racks) or self.passes >= self.seats

    @property
    def winners(self):
        counts = list(map(len, self.racks))
        return [seat for seat, count in enumerate(counts) if self.over and count == min(counts)]

    def happens(self, mishap, chance):
        happens = self.random.random() < chance
        self.met[mishap] += happens
        return happens

    def play_by_hand(self, turns):
        """So many turns at the least, and until the referee has looked at the table."""
        until = len(self.turns) + turns
        while not self.over and (len(self.turns) < until or self.shown < len(self.turns)):
            if self.happens("wrong move", 0.2):
                self.move_wrongly()
            self.tell(self.take_turn())

    # At the table.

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
        self.turns.append(Turn(seat, names_of(move.play)))
        self.seat = (seat + 1) % self.seats
        return self.turns[-1]

    def move_wrongly(self):
        """Pocket a tile or lay a wrong one, be refused, and take it back."""
        seat, table, laid = self.seat, [list(tiles) for tiles in self.table], ()
        untold = [turn for turn in self.turns[self.shown :] if turn.tiles]
        if table and len(self.racks[seat]) > 1 and self.random.random() < 0.3:
            pocketed = str(self.random.choice(table).pop())
            if any(turn.seat == seat or pocketed in turn.tiles for turn in untold):
                return  # a tile that came and went between two looks leaves no trace
        else:
            laid = (self.random.choice(self.racks[seat]),)
            table = table or [[]]
            self.random.choice(table).append(*laid)
        if judge_turn(self.table, table, self.rules, opened=self.opened[seat]).reason is None:
            return
        if table == self.refused:
            return  # nobody could tell that from the last wrong move, left lying
        self.culprits.add(seat)
        self.refused = table
        wrong = Turn(seat, names_of(laid))
        # Done gives a table that would be a fine turn of the face on the button to that face.
        may_pass = judge_turn(self.table, table, self.rules).reason is None
        claim = "mine" if may_pass else self.random.choice(["mine", "done"])
        for _tap in range(1 + self.happens("refused move tapped again", 0.3)):
            refusal = self.tap(claim, wrong, table)["refusal"]
            assert (refusal["seat"], refusal["verdict"]["status"]) == (seat, "invalid")
            steps = refusal["verdict"]["put_back"]
            assert tuple(step["tile"] for step in steps if step["to"] is None) == wrong.tiles
            self.shown, self.forgotten, self.unseen = len(self.turns), 0, False
        state = self.post("refusal", action=self.random.choice(["put_back", "hide"]))
        as_shown = parse_table(state["table"])
        assert names_of(sum(as_shown, ())) == names_of(sum(self.table, ()))
        self.table = as_shown
        self.check()

    # At the screen.

    def tell(self, turn):
        if not self.over and self.forgotten < self.seats - 1 and self.happens("forgotten tap", 0.3):
            self.forgotten += 1
            return
        is_blind = self.by_photos and not (turn.tiles or self.over) and self.random.random() < 0.8
        if is_blind and self.draw_unseen(turn):
            return
        untold = self.turns[self.shown : -1]
        in_turn, others_played = not untold, any(one.tiles for one in untold)
        if turn.tiles and not self.racks[turn.seat]:
            claim = self.random.choice(["out", "done", "mine"])
        elif self.random.random() < 0.3:
            claim = "mine"
        elif not turn.tiles:
            claim = "drew" if in_turn or others_played else "mine"
        else:
            claim = "mine" if others_played and not self.unseen else "done"
        state = self.tap(claim, turn, self.table)
        if state["last"]["seat"] != turn.seat and not self.unseen:
            self.met["reassigned turn"] += 1  # Done bore the face of a child who forgot to tap
            self.settle(self.post("corrections", action="reassign", seat=turn.seat), turn)
        elif in_turn and self.happens("undone turn", 0.15):
            self.post("undo")
            self.tap("mine", turn, self.table)
        self.shown, self.forgotten, self.unseen = len(self.turns), 0, False
        self.check()
        if not self.over and self.happens("stray tap", 0.1):
            self.post("taps", claim="drew", table=format_table(self.table))
            self.post("undo")

    def draw_unseen(self, turn):
        """Tap *I drew*, whatever face it bears. Gives whether the referee took that."""
        before = self.get()["turn"]
        state = self.tap("drew", turn, None)
        if state["turn"] == before:
            return False
        self.unseen = True
        if state["to_play"] == turn.seat and self.happens("draw tapped again", 0.5):
            self.tap("drew", turn, None)
        return True

    def tap(self, claim, turn, table):
        fields = {"claim": claim, "seat": turn.seat if claim == "mine" else None}
        if table is not None and self.by_photos:
            fields |= {"sets": self.reading_of(table), "photo": PHOTO}
        elif table is not None:
            self.post("laid", table=format_table(table))
            fields["table"] = format_table(table)
        return self.settle(self.post("taps", **fields), turn, table)

    def reading_of(self, table):
        """Any tile may be unclear. One of a set that lay there before may be plainly wrong."""
        rows = [[{"tile": str(tile)} for tile in tiles] for tiles in table]
        if rows and table is self.table and self.happens("misread tile", 0.4):
            stored, lying = parse_table(self.get()["table"]), sum(table, ())
            row = self.random.randrange(len(rows))
            place = self.random.randrange(len(rows[row]))
            others = [one for one in self.pile if one not in lying and not one.is_joker]
            if table[row] in stored and others and lying.count(table[row][place]) == 1:
                rows[row][place] = {"tile": str(self.random.choice(others))}
            else:
                rows[row][place] = {"tile": str(self.random.choice(self.rules.box)), "sure": False}
                if names_of(one["tile"] for one in rows[row]) in map(names_of, stored):
                    rows[row].append({"tile": "J", "sure": False})  # or it passes for that set
        return [{"tiles": tiles} for tiles in self.random.sample(rows, len(rows))]

    def settle(self, state, turn, table=None):
        """Answer every question that the tap for this turn raises."""
        turns = [one for one in self.turns[self.shown :] if one is not turn] + [turn]
        plays, at_hand = [one for one in turns if one.tiles], None
        while question := state.get("question"):
            self.met[about := question["about"]] += 1
            assert self.met[about] < 200, f"{about} is asked for ever"
            if about in ("who_first", "who_next"):
                at_hand = plays.pop(0)
            reply = self.truth(question, turns, at_hand, table)
            state = self.post("answers", question=question["id"], **reply)
        return state

    def truth(self, question, turns, at_hand, table):
        """`turns` are those since the referee last looked, and `at_hand` one that it asked for."""
        seat, now = question.get("seat"), turns[-1]
        asked = {
            (row, place): shown["sets"][row]["tiles"][place]["tile"]
            for shown in question.get("exhibits", [])
            for row, place in shown.get("asked", [])
        }
        own = [one for one in turns[:-1] if one.seat == seat]
        others_played = any(one.tiles for one in turns[:-1])
        match question["about"]:
            case "reading":
                return {"table": format_table(table)}
            case "still_there":
                return yes_if(table is self.table)
            case "who_played" | "who_drew" | "whose_fault":
                return {"choice": str(now.seat)}
            case "who_first" | "who_next":
                return {"choice": str(at_hand.seat)}
            case "just_now":
                return yes_if(Turn(seat, names_of(asked.values())) == now)
            case "only_these":
                return yes_if(Turn(seat, names_of(asked.values())) in turns)
            case "drew" if any(one["value"] == "no" for one in question["choices"]):
                return yes_if(not own[-1].tiles)
            case "drew":
                assert any(not one.tiles for one in own), "asked about a draw that nobody made"
                return yes_if(True)
            case "which_tiles":
                left, places = list((at_hand or own[-1]).tiles), []
                for place, tile in asked.items():
                    if tile in left:
                        left.remove(tile)
                        places.append(place)
                return {"tiles": places}
            case "how_many":
                lying = len(now.tiles) if seat == now.seat and now is not self.turns[-1] else 0
                return {"choice": str(len(self.racks[seat]) - lying)}
            case "was_taken_back":
                return yes_if(True)
            case "is_it_back":
                return yes_if(not others_played)
            case "is_it_unchanged":
                return {"choice": "cancel" if others_played else "yes"}
        raise AssertionError(f"There was no need to ask: {question['message']}")

    # Over the network.

    def get(self, rest=""):
        status, answer = self.send("GET", self.path + rest, None)
        assert status == 200, answer
        return answer

    def post(self, route, **fields):
        """Sends a change as a page does, until it is stored."""
        if self.happens("restart", 0.04):
            self.restart()
        before, path, status = self.get(), f"{self.path}/{route}", None
        if route != "answers":
            fields["revision"] = before["revision"]
        if self.happens("failed write", 0.05):
            with self.failing_disk():
                status, answer = self.send("POST", path, fields)
            assert status == 200 or (status, self.get()) == (507, before)
        if status != 200:
            status, answer = self.send("POST", path, fields)
        assert status == 200, answer
        if self.happens("double tap", 0.1):
            assert self.send("POST", path, fields)[0] == 409
        return answer

    def check(self):
        state, history = self.get(), self.get("/history")
        assert [one["tiles"] for one in state["players"]] == list(map(len, self.racks))
        assert (state["pile"], state["winners"]) == (len(self.pile), self.winners)
        lines, turns, turn = self.exact_from
        since, told = self.turns[turns:], history["history"][lines:]
        assert (state["to_play"], state["turn"]) == (self.seat, turn + len(since))
        heard = [Turn(line["seat"], names_of(line["from_rack"])) for line in told]
        assert [one for one in heard if one.tiles] == [one for one in since if one.tiles]
        assert {line["seat"] for line in history.get("refused", [])} == self.culprits


def yes_if(true):
    return {"choice": "yes" if true else "no"}
