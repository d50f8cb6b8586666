from collections import Counter
from random import Random

from engine import Rules
from engine.play.computer import Strength
from engine.play.events import Drew, Played
from engine.play.guiding import View, look
from engine.play.match import COMPUTER, Cue, Match
from tests.engine.oracle import flat, key, small_position

MOST_STEPS = 40


def on_the_computers_turn(table, rack):
    """It has opened, and the child has just drawn."""
    match = Match(rules=Rules(), strength=Strength.BEST, deal=None, begun=True)
    for event in (Played(0, table[:1]), Played(1, table), Drew(0)):
        match = match.after(event)
    return match.after(match.game.recount(COMPUTER, len(rack)))


def test_a_child_who_does_as_shown_finishes_the_move_and_is_blamed_only_for_slips():
    random, finished = Random(8), 0
    for _ in range(300):
        table, rack = small_position(Rules(), random)
        if len(table) < 2:
            continue
        match, everything = on_the_computers_turn(table, rack), Counter(flat(table) + rack)
        slipped = False
        for _ in range(MOST_STEPS):
            hand = tuple((everything - Counter(flat(table))).elements())
            situation = look(match, View(table=table, hand=hand, held=len(hand)), done=False)
            match = situation.match
            if not situation.steps:
                break
            assert (situation.cue is Cue.WRONG_MOVE) == slipped
            spare = [tile for tile in hand if tile not in flat(match.plan)]
            slipped = bool(spare) and not slipped and random.random() < 0.2
            after = (*table, (spare[0],)) if slipped else situation.steps[0].step.table
            table = tuple(filter(None, after))
        assert not situation.steps
        assert sorted(map(key, match.game.table)) == sorted(map(key, table))
        finished += situation.cue is not Cue.DRAW
    assert finished > 50
