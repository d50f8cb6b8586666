"""Whole games, refereed without the racks, against a model that holds them."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine import best_move
from engine.play.events import Settings
from engine.play.game import replay, start
from tests.engine.oracle import EVERY_RULES, every_set, flat, key


@dataclass
class Model:
    racks: list
    pile: list
    opened: list
    table: tuple = ()
    seat: int = 0
    passes: int = 0

    def winners(self):
        sizes = list(map(len, self.racks))
        over = 0 in sizes or self.passes == len(sizes)
        return tuple(seat for seat, size in enumerate(sizes) if over and size == min(sizes))

    def allows(self, after, rules):
        worth, old, new = every_set(rules), Counter(flat(self.table)), Counter(flat(after))
        if not (old < new and all(key(tiles) in worth for tiles in after)):
            return False
        if self.opened[self.seat]:
            return True
        old_sets, new_sets = Counter(map(key, self.table)), Counter(map(key, after))
        if rules.opening_points or "open-first" in rules.house:
            total = sum(worth[made] for made in (new_sets - old_sets).elements())
            return old_sets <= new_sets and total >= rules.opening_points
        return any(three in worth for three in combinations(key((new - old).elements()), 3))


# Long classic games with wrap are slow to solve, and test nothing more of the game.
QUICK_RULES = [rules for rules in EVERY_RULES if not (rules.name == "classic" and rules.wraps)]
running = precondition(lambda self: not self.model.winners())


class Evening(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from(QUICK_RULES), seed=st.integers(0, 10**6))
    def deal(self, rules, seed):
        self.rules, self.random = rules, Random(seed)
        players = self.random.randint(2, rules.max_players)
        pile = self.random.sample(rules.box, len(rules.box))
        racks = [[pile.pop() for _ in range(rules.hand)] for _ in range(players)]
        self.model = Model(racks, pile, [False] * players)
        self.start = Settings(rules=rules, players=players)
        self.game, self.events, self.history = start(self.start), [], []

    def record(self, event):
        self.history.append(deepcopy(self.model))
        self.events.append(event)
        self.game = self.game.apply(event)

    def lay(self, after):
        model = self.model
        event = self.game.play(after).event
        assert (event is not None) == model.allows(after, self.rules)
        if event:
            self.record(event)
            for tile in (Counter(flat(after)) - Counter(flat(model.table))).elements():
                model.racks[model.seat].remove(tile)
            model.table, model.opened[model.seat], model.passes = after, True, 0
            model.seat = (model.seat + 1) % len(model.racks)

    def best(self, opened):
        return best_move(
            self.model.table, self.model.racks[self.model.seat], self.rules, opened=opened
        )

    @running
    @rule()
    def play_well(self):
        move = self.best(self.model.opened[self.model.seat])
        if move.play:
            assert self.model.allows(move.table, self.rules)
            self.lay(move.table)
        else:
            self.draw()

    @running
    @rule(slips=st.integers(0, 2))
    def play_carelessly(self, slips):
        """Forget about opening, then move tiles to other sets or into a pocket."""
        table = [list(tiles) for tiles in self.best(opened=True).table]
        for _ in range(slips if table else 0):
            tiles = self.random.choice(table)
            self.random.choice([*table, []]).append(tiles.pop(self.random.randrange(len(tiles))))
        self.lay(tuple(map(tuple, table)))

    @running
    @rule()
    def draw(self):
        model = self.model
        self.record(self.game.draw(model.table).event)
        if model.pile:
            model.racks[model.seat].append(model.pile.pop())
        else:
            model.passes += 1
        model.seat = (model.seat + 1) % len(model.racks)

    @precondition(lambda self: self.model.pile and not self.model.winners())
    @rule()
    def draw_unseen_and_be_recounted(self):
        seat = self.random.randrange(len(self.model.racks))
        self.record(self.game.recount(seat, len(self.model.racks[seat]) + 1))
        self.model.racks[seat].append(self.model.pile.pop())

    @precondition(lambda self: self.events)
    @rule()
    def undo(self):
        self.events.pop()
        self.model, self.game = self.history.pop(), replay(self.start, self.events)

    @invariant()
    def referee_agrees(self):
        game, model = self.game, self.model
        assert list(game.racks) == list(map(len, model.racks))
        assert (list(game.opened), game.pile) == (model.opened, len(model.pile))
        assert (game.table, game.to_play, game.winners) == (
            model.table,
            model.seat,
            model.winners(),
        )

    def teardown(self):
        """Play every game to its end."""
        while hasattr(self, "model") and not self.model.winners():
            if self.rules.copies == 1 and self.random.random() < 0.8:
                self.draw()
            else:
                self.play_well()
            self.referee_agrees()


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=8, stateful_step_count=20, derandomize=True, deadline=None, database=None
)
