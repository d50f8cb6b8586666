"""Starts a match, takes a look at its table, and says how it stands."""

import secrets
from collections import Counter
from dataclasses import replace

from engine import Rules, Status, Tiles, format_table, format_tiles
from engine.play.computer import Strength
from engine.play.deal import SMALL_HAND, deal
from engine.play.guiding import look
from engine.play.match import (
    CHILD,
    COMPUTER,
    Cue,
    Match,
    Situation,
    childs_turn,
    on_screen,
    resting,
)
from webui.referee.match import helping
from webui.referee.match.picture import Picture
from webui.referee.tables.readings import layout_of
from webui.referee.tables.verdicts import judgement
from webui.referee.teaching.keepsakes import Seated, hand_out
from webui.referee.teaching.tasks import move_steps, seed_or_random
from webui.schema.keepsakes import Keepsakes
from webui.schema.matches import ComputerStep, ComputerTurn, MatchLook, MatchState, NewMatch
from webui.schema.parsing import among
from webui.schema.tables import Options
from webui.storage.children import Children
from webui.storage.children.matches import StoredMatch
from webui.words import match as words
from webui.words.i18n import _
from webui.words.problems import Problem, stale


def begin(children: Children, child: int, asked: NewMatch, rules: Rules) -> MatchState:
    small = children.load(child).takes_small_hand
    hands = (SMALL_HAND if small else rules.hand, rules.hand)
    tiles = None if asked.real_tiles else deal(rules, 2, seed_or_random(asked.seed), hands)
    match = Match(rules=rules, strength=Strength(asked.strength), deal=tiles, small_hand=small)
    stored = StoredMatch(secrets.token_hex(8), child, match)
    children.matches.begin(stored)
    return as_it_stands(children, stored)


def as_it_stands(children: Children, stored: StoredMatch) -> MatchState:
    match = stored.match
    if match.game.winners:
        return _state(children, stored, resting(match))
    if match.deal:
        return _state(children, stored, childs_turn(match, match.laid, done=False))
    return replace(_state(children, stored, resting(match)), cue=None, message=_("Let me look…"))


def take_look(children: Children, child: int, given: MatchLook) -> MatchState:
    stored = children.matches.load(child)
    match = stored.match
    if (given.id, given.turn) != (stored.id, match.game.turn) or match.game.winners:
        raise stale()
    picture, player = None, children.load(child)
    if match.deal:
        if not match.deal.could_lay(CHILD, match.game.table, given.laid):
            raise Problem("not_on_rack", _("Play only tiles from your own rack."))
        situation = on_screen(match, given.laid, done=given.done)
        situation = helping.with_second_look(player, match, situation)
    else:
        picture = Picture(layout_of(given), given.width, given.height, match.game.table)
        situation = look(_recounted(match, given.rack), picture.view, done=given.done)
    children.matches.save(stored, situation.match)
    helping.note_turn(children, player, stored, situation.match, nudged=given.nudged)
    if situation.cue is Cue.REFUSED:
        children.results.note_mistakes(child, stored.id, situation.match.mistakes)
    state = _state(children, stored, situation)
    return (
        _on_picture(state, situation, picture) if picture else _with_reply(state, situation, match)
    )


def _recounted(match: Match, rack: int | None) -> Match:
    if rack is None:
        return match
    most = match.game.racks[CHILD] + match.game.pile
    return match.after(match.game.recount(CHILD, among("rack", range(most + 1), rack)))


def _state(children: Children, stored: StoredMatch, situation: Situation) -> MatchState:
    match, verdict = situation.match, situation.verdict
    game, rules = match.game, match.rules
    rack = match.deal.racks[CHILD] if match.deal else ()
    waits = situation.cue in (Cue.YOUR_TURN, Cue.LOOK_AGAIN)
    return MatchState(
        id=stored.id,
        strength=match.strength,
        real_tiles=match.deal is None,
        options=Options.naming(rules),
        turn=game.turn,
        racks=game.racks,
        opened=game.opened[CHILD],
        pile=game.pile,
        to_play=game.to_play,
        winners=game.winners,
        table=format_table(game.table),
        laid=format_table(match.laid),
        rack=format_tiles(rack),
        left=format_tiles(_left(match, rack) if match.deal else ()),
        hand=format_tiles(match.hand),
        cue=situation.cue,
        message=words.sentence(situation),
        hint_turn=helping.turn_name(stored, match),
        nudge=helping.nudge_for(children.load(stored.child), match) if waits else None,
        verdict=judgement(verdict, rules) if verdict and situation.cue is Cue.REFUSED else None,
        keepsakes=_keepsakes(children, stored, match) if game.winners else None,
    )


def _left(match: Match, rack: Tiles) -> Tiles:
    had = Counter(rack) + Counter(tile for tiles in match.game.table for tile in tiles)
    return tuple((had - Counter(tile for tiles in match.laid for tile in tiles)).elements())


def _with_reply(state: MatchState, situation: Situation, before: Match) -> MatchState:
    match = situation.match
    if len(match.events) < len(before.events) + 2:
        return state
    moves = move_steps(one.step for one in situation.steps)
    steps = (
        ComputerStep.of(
            move, purpose=one.purpose, goal=one.goal, message=words.purpose_sentence(one.purpose)
        )
        for move, one in zip(moves, situation.steps, strict=True)
    )
    return replace(
        state, reply=ComputerTurn(table=format_table(match.states[-2].table), steps=tuple(steps))
    )


def _on_picture(state: MatchState, situation: Situation, picture: Picture) -> MatchState:
    if situation.steps:
        (one,) = situation.steps
        arrow = picture.arrow_for(one.step)
        return replace(state, tile=one.step.tile, purpose=one.purpose, goal=one.goal, arrow=arrow)
    is_short = picture.view.held < state.racks[COMPUTER]
    if situation.cue is Cue.DRAW or (situation.cue is Cue.DEAL and is_short):
        return replace(state, arrow=picture.arrow_to_hand())
    if situation.cue is Cue.UNSURE:
        return replace(state, marked=picture.unclear)
    if verdict := state.verdict:
        wrong = {place.set for place in verdict.at}
        wrong |= {index for index, one in enumerate(verdict.sets) if one.status is Status.INVALID}
        return replace(state, marked=tuple(picture.table_rows[index] for index in sorted(wrong)))
    return state


def _keepsakes(children: Children, stored: StoredMatch, match: Match) -> Keepsakes:
    child = children.load(stored.child)
    player = Seated(name=child.name, picture=child.picture, child=child.id, mistakes=match.mistakes)
    return hand_out(children, stored.id, [player], match.events, match.states, computer=True)
