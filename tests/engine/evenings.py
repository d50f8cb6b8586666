"""Whole games as a camera would log them, each with what really happened.

    evening = play_evening(seed=1, players=3)
    account(evening.game, evening.log)

Habits and errors are as measured on five rendered films with 109 turns between them: `tidy-1`,
`family-1`, `messy-1`, `dealt-1` and `corner-1`. Errors that those never show are given 1%.
"""

import cmath
import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import NamedTuple

from engine import Rules, Table
from engine.play.account import Arm, Ended, Entry, PileChanged, Sign, TableChanged
from engine.play.computer import Strength, choose_move
from engine.play.deal import deal
from engine.play.events import Drew, Passed, Played, Settings, kind_of
from engine.play.game import Game, start, turn_without_a_play
from engine.play.story import play_out

#: The share of draws that follow a try which is taken back, and of tiles laid along with the next.
TRIES, TOGETHER = 0.24, 0.15
#: The median seconds between turns and between tiles, and the spread of their logarithms.
PAUSE, STEP, SPREAD = 4.2, 3.0, 0.5
#: Diagonals between a child's two arms, the share of the one used less, and each one's scatter.
SHOULDERS, OTHER_ARM, SCATTER = 0.24, 0.25, 0.04
#: The scatter of a sleeve's colour, and the share of arms that show more skin or shadow than it.
SLEEVE, BARE = 0.05, 0.15
#: Half the width and height of the view, in its diagonals, out to where arms come in.
RIM = 0.52 + 0.32j


@dataclass(frozen=True, kw_only=True)
class Camera:
    """Chances. The default is a camera that makes no mistake."""

    #: How a draw shows. None is not at all.
    draws: dict[Sign | None, float] = field(default_factory=lambda: {Sign.TAKEN: 1})
    #: For each turn, that anybody's fidgeting shows so.
    idle: dict[Sign, float] = field(default_factory=dict)
    #: For each entry: that it has another child's arm, none, or another's as its second.
    wrong_arm: float = 0
    no_arm: float = 0
    second_arm: float = 0
    #: For each table: that one new tile is misread, until a second look mends it.
    misread: float = 0


PERFECT = Camera()
MEASURED = Camera(
    draws={Sign.TAKEN: 0.70, Sign.CHANGED: 0.28, Sign.TOUCHED: 0.01, None: 0.01},
    idle={Sign.OUT_OF_VIEW: 0.24, Sign.TOUCHED: 0.04, Sign.CHANGED: 0.02},
    wrong_arm=0.03,
    no_arm=0.01,
    second_arm=0.06,
    misread=0.03,
)


class Move(NamedTuple):
    """A turn, in the terms by which two tellings of it are compared."""

    seat: int
    kind: str
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class Evening:
    game: Game
    log: tuple[Entry, ...]
    #: What really happened, when each turn began, and how the game ended.
    moves: tuple[Move, ...]
    begun: tuple[float, ...]
    end: Game
    #: An arm from each seat.
    arms: tuple[Arm, ...]

    def turn_at(self, seconds):
        return max(sum(begun <= seconds for begun in self.begun) - 1, 0)

    def mistakes(self, told):
        """The numbers of the true turns that an account lacks, and its turns that never were."""
        missed, false = set(range(len(self.moves))), []
        for turn, move in moves_of(self.game, told.turns):
            now = self.turn_at(turn.seconds)
            # Nothing tells when an unseen turn was, so it may be dated among its neighbours.
            near = (now, now - 1, now + 1) if turn.inferred else (now,)
            found = next((n for n in near if n in missed and self.moves[n] == move), None)
            if found is None:
                false.append(turn)
            missed.discard(found)
        return sorted(missed), false


def moves_of(game, turns):
    """Each turn with its move. A correction of the table is no turn."""
    for turn in turns:
        if isinstance(turn.event, Played | Drew | Passed):
            yield turn, _move(game, turn.event)
        game = game.apply(turn.event)


def play_evening(seed, players, camera=MEASURED, *, rules="kids", dealt=False):
    """With `dealt`, the log begins before the mixing, and a tile is turned up for who starts."""
    game, events = _whole_game(seed, players, rules)
    scene, now, moves, begun = _Scene(Random(f"evening {seed}"), camera, game), game, [], []
    scene.pile_seen(len(game.rules.box) if dealt else game.pile)
    if dealt:
        scene.deal()
    for event in events:
        begun.append(scene.seconds + 0.01)
        scene.turn(now, event)
        moves.append(_move(now, event))
        now = now.apply(event)
    log = (*scene.log, Ended(scene.seconds + PAUSE))
    arms = tuple(map(scene.arm, range(players)))
    return Evening(game, log, tuple(moves), tuple(begun), now, arms)


def _move(game, event):
    laid = _counts(getattr(event, "table", ())) - _counts(game.table)
    return Move(event.seat, kind_of(event), tuple(sorted(map(str, laid.elements()))))


def _counts(table):
    return Counter(tile for row in table for tile in row)


@cache
def _whole_game(seed, players, rules):
    first = game = start(Settings(rules=Rules.preset(rules), players=players))
    tiles, events = deal(game.rules, players, seed), []
    while not game.winners:
        seat = game.to_play
        strength = Strength.BEST if (seed + seat) % 3 == 0 else Strength.ADDING
        rack, opened = tiles.racks[seat], game.opened[seat]
        move = choose_move(game.table, rack, game.rules, strength, opened=opened)
        if move.play:
            events.append(Played(seat, move.table))
            tiles = tiles.after_playing(seat, game.table, move.table)
        else:
            events.append(turn_without_a_play(game))
            tiles = tiles.after_drawing(seat)
        game = game.apply(events[-1])
    return first, tuple(events)


class _Scene:
    """Children around a table, and the log of what they do there."""

    def __init__(self, random: Random, camera: Camera, game: Game):
        self.log, self.seconds = [], 0.0
        self._random, self._camera, self._game, self._backs = random, camera, game, 0
        self._seats = range(len(game.racks))
        first, way = random.uniform(0, math.tau), random.choice((-1, 1))
        share = way * math.tau / max(len(self._seats), 3)
        self._angles = [first + share * (seat + random.uniform(-0.1, 0.1)) for seat in self._seats]
        self._sleeves = [[random.gauss(0, 0.35) for _ in range(3)] for _ in self._seats]

    def pile_seen(self, backs):
        self._backs = backs
        self.log += [TableChanged(0, ()), PileChanged(0, Sign.SEEN, backs=backs)]

    def deal(self):
        random, players = self._random, len(self._seats)
        for _ in range(random.randint(3, 8)):
            self._pile(random.choice(self._seats), Sign.MIXED, after=1.2)
        while self._backs > self._game.pile:
            self._backs -= min(random.choice((1, 1, 1, 2)), self._backs - self._game.pile)
            sign = random.choices((Sign.TAKEN, Sign.CHANGED, Sign.MIXED), (8, 1, 1))[0]
            self._pile(random.choice(self._seats), sign, after=3 / players)
        self._wait(PAUSE)
        shown = [(tile,) for tile in random.sample(self._game.rules.box, players)]
        for seat in self._seats:
            self._backs -= 1
            self._pile(seat, Sign.TAKEN, after=1.5)
            self._table(seat, tuple(shown[: seat + 1]), after=1)
        self._wait(STEP)
        for seat in self._seats:
            self._backs += 1
            self._table(seat, tuple(shown[seat + 1 :]), after=1)
            self._pile(seat, Sign.CHANGED, after=1)
        self._wait(PAUSE)

    def turn(self, game, event):
        random, seat = self._random, event.seat
        self._wait(PAUSE)
        for sign, chance in self._camera.idle.items():
            if random.random() < chance and self._backs:
                self._pile(random.choice(self._seats), sign, after=1)
        if isinstance(event, Played):
            *steps, _ = play_out(game.table, event.table)
            for step in steps:
                if random.random() > TOGETHER:
                    self._lay(seat, tuple(filter(None, step.table)), game.table)
            self._lay(seat, event.table, game.table)
        elif isinstance(event, Drew):
            if random.random() < TRIES:
                self._try(seat, game)
            self._backs -= 1
            shows = self._camera.draws
            self._pile(seat, random.choices(list(shows), list(shows.values()))[0], after=STEP)

    def arm(self, seat, chance=1.0):
        random = self._random
        along = random.gauss(SHOULDERS * (random.random() < OTHER_ARM), SCATTER)
        way = cmath.rect(1, self._angles[seat] + along / abs(RIM))
        way /= max(abs(way.real), abs(way.imag))
        scatter = 0.3 if random.random() < BARE else SLEEVE
        colour = tuple(random.gauss(part, scatter) for part in self._sleeves[seat])
        return Arm(complex(way.real * RIM.real, way.imag * RIM.imag), colour, chance=chance)

    def _try(self, seat, game):
        spare = list((Counter(game.rules.box) - _counts(game.table)).elements())
        tiles = tuple(self._random.sample(spare, 2))
        for row in (tiles[:1], tiles, tiles[:1], ()):
            self._table(seat, game.table + (row,) * bool(row), after=STEP)

    def _lay(self, seat, table: Table, before: Table):
        random, new = self._random, list(_counts(table) - _counts(before))
        if not new or random.random() >= self._camera.misread:
            self._table(seat, table, after=STEP)
            return
        tile = random.choice(new)
        row = next(n for n, tiles in enumerate(table) if tile in tiles)
        other = random.choice([one for one in self._game.rules.box if not one.is_joker])
        misread = tuple(other if one == tile else one for one in table[row])
        self._table(seat, (*table[:row], misread, *table[row + 1 :]), after=STEP)
        self.log.append(replace(self.log[-1], seconds=self._wait(1), table=table, reread=True))

    def _table(self, seat, table, after):
        self.log.append(TableChanged(self._wait(after), table, self._arms(seat)))

    def _pile(self, seat, sign, after):
        seconds, backs = self._wait(after), None if sign is Sign.OUT_OF_VIEW else self._backs
        if sign:
            self.log.append(PileChanged(seconds, sign, self._arms(seat), backs))

    def _arms(self, seat):
        random, camera = self._random, self._camera
        other = random.choice([one for one in self._seats if one != seat])
        if random.random() < camera.no_arm:
            return ()
        if random.random() < camera.wrong_arm:
            return (self.arm(other),)
        if random.random() < camera.second_arm:
            return (self.arm(seat, 0.7), self.arm(other, 0.3))
        return (self.arm(seat),)

    def _wait(self, median):
        self.seconds += median * self._random.lognormvariate(0, SPREAD)
        return self.seconds
