"""A match with real tiles, in which the child moves the computer's tiles for it.

Each step is worked out from the table as it lies, so the way back from a slip is just more steps.
"""

from collections import Counter
from dataclasses import dataclass, replace

from engine._rules.tiles import Table, Tiles, in_rack_order, tiles_on
from engine.play.computer import NamedStep, choose_move, named_steps
from engine.play.match import CHILD, COMPUTER, Cue, Match, Situation, childs_turn, resting
from engine.play.story import Step, play_out, tell


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """What the camera shows at rest."""

    table: Table
    unsure: frozenset[int] = frozenset()
    """The sets of `table` that are a best guess."""
    hand: Tiles
    """The tiles in the computer's place that are plain to see."""
    held: int
    """How many lie there in all."""


def look(match: Match, view: View, *, done: bool) -> Situation:
    """`done` ends the child's turn; at any other time it takes their word that all lies right."""
    situation = _look(match, view, done=done)
    if view.held != situation.match.game.racks[COMPUTER]:
        return situation
    return replace(situation, match=replace(situation.match, hand=view.hand))


def _look(match: Match, view: View, *, done: bool) -> Situation:
    if match.game.winners:
        return resting(match)
    if not match.begun:
        if not done and (view.table or view.held != match.rules.hand):
            return Situation(match, Cue.DEAL)
        return resting(replace(match, begun=True))
    if match.game.to_play == CHILD:
        if borrowed := _borrowed(match, view):
            return borrowed
        situation = childs_turn(match, view.table, done=done, unsure=_doubted(match, view))
        match, done = situation.match, False
        if match.game.winners or match.game.to_play == CHILD:
            return situation
    if match.plan is None:
        if not done and view.held != match.game.racks[COMPUTER]:
            return Situation(match, Cue.COUNT)
        if not done and len(view.hand) < view.held:
            return Situation(match, Cue.UNSURE)
        match, done = _planned(match, view), False
    return _carried_out(match, view, done=done)


def _borrowed(match: Match, view: View) -> Situation | None:
    """A tile that has left the computer's place for the table never counts for the child."""
    counted, story = match.game.racks[COMPUTER], tell(match.game.table, view.table)
    if view.held >= counted or not story.played:
        return None
    gone = Counter(match.hand) - Counter(view.hand)
    for place, tile in zip(story.played, story.from_rack, strict=True):
        if gone[tile]:
            back = NamedStep(Step(tile, place, None, view.table), None)
            return Situation(match, Cue.NOT_YOURS, steps=(back,))
    # Where its tiles were never all plain to see, any might be the one.
    return Situation(match, Cue.COUNT) if len(match.hand) < counted else None


def _doubted(match: Match, view: View) -> frozenset[int]:
    """A best guess that is just what should lie there needs no question."""
    expected = set(map(in_rack_order, match.game.table + (match.plan or ())))
    return frozenset(i for i in view.unsure if in_rack_order(view.table[i]) not in expected)


def _planned(match: Match, view: View) -> Match:
    counted = match.game.racks[COMPUTER]
    if (held := min(view.held, counted + match.game.pile)) not in (0, counted):
        match = match.after(match.game.recount(COMPUTER, held))
    game = match.game
    # A tile that the box cannot hold was misread, and stays where it is.
    possible = Counter(view.hand) & (Counter(match.rules.box) - Counter(tiles_on(game.table)))
    rack, opened = tuple(possible.elements()), game.opened[COMPUTER]
    move = choose_move(game.table, rack, match.rules, match.strength, opened=opened)
    return replace(match, plan=move.table)


def _carried_out(match: Match, view: View, *, done: bool) -> Situation:
    game, plan = match.game, match.plan
    assert plan is not None
    if not done and (steps := play_out(view.table, plan)):
        step = steps[0]
        went_astray = step.target is None or len(steps) > len(play_out(match.laid, plan))
        if went_astray and _doubted(match, view):
            return Situation(match, Cue.UNSURE)
        named = named_steps(game.table, plan, match.rules)
        meant = next((one for one in named if one.step.tile == step.tile), NamedStep(step, None))
        cue = Cue.WRONG_MOVE if went_astray else Cue.MOVE
        return Situation(replace(match, laid=view.table), cue, steps=(replace(meant, step=step),))
    draws = plan == game.table
    if draws and game.pile and not done and view.held <= game.racks[COMPUTER]:
        return Situation(replace(match, laid=view.table), Cue.DRAW)
    _verdict, event = game.draw() if draws else game.play(plan)
    assert event  # The computer's moves are legal.
    return resting(match.after(event))
