"""Nudges in a match on screen, and what its turns tell of the help that a child needs."""

from contextlib import suppress
from dataclasses import replace

from engine.play.events import Played
from engine.play.match import CHILD, Cue, Match, Situation
from engine.teaching.needs import chance
from engine.teaching.review import skills_in
from webui.referee.teaching.hints import wiggle
from webui.schema.hints import Wiggle
from webui.storage.children import Child, Children
from webui.storage.children.matches import StoredMatch
from webui.words.problems import Problem


def turn_name(stored: StoredMatch, match: Match) -> str:
    return f"{stored.id} {match.game.turn}"


def nudge_for(child: Child, match: Match) -> Wiggle | None:
    game = match.game
    if not match.deal or game.winners:
        return None
    return wiggle(
        child, game.table, match.deal.racks[CHILD], match.rules, opened=game.opened[CHILD]
    )


def with_second_look(child: Child, before: Match, situation: Situation) -> Situation:
    """Once in a turn, a little one who could play is asked to look again before they draw."""
    ended = situation.match.events[len(before.events) :]
    if (
        ended
        and not isinstance(ended[0], Played)
        and not before.held_back
        and nudge_for(child, before)
    ):
        return Situation(replace(before, laid=before.game.table, held_back=True), Cue.LOOK_AGAIN)
    return situation


def note_turn(
    children: Children, child: Child, stored: StoredMatch, after: Match, *, nudged: bool
) -> None:
    """A move that was found alone lowers the need, and one that was passed over or shown raises it.

    One that came after a wiggle tells nothing: the child may only have been slow.
    """
    before, ended = stored.match, after.events[len(stored.match.events) :]
    if not ended or after.game.turn == before.game.turn or before.game.to_play != CHILD:
        return
    game, event = before.game, ended[0]
    helped = before.held_back or child.has_paid_for(turn_name(stored, before))
    with suppress(Problem):  # the turn itself has been stored
        if isinstance(event, Played) and not helped:
            skills = () if nudged else skills_in(game.table, event.table, game.rules)
            children.note_chance(child.id, skills, missed=False)
        elif before.deal:
            rack = before.deal.racks[CHILD]
            if skill := chance(game.table, rack, game.rules, opened=game.opened[CHILD]):
                children.note_chance(child.id, [skill], missed=True)
