"""The end of any game: praise, stickers and a tally for each player, and the adult's recap."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import Reason
from engine.play.events import Event
from engine.play.game import Game
from engine.teaching.lessons import Lesson
from engine.teaching.review import Review, review, share_out
from webui.schema.keepsakes import Keepsake, Keepsakes, NamedLesson, Recap
from webui.storage.children import Children
from webui.storage.children.results import Result, Standing
from webui.words import keepsakes as words
from webui.words.lessons import title

_GUEST = Standing(games=0, wins=0, new_stickers=())


@dataclass(frozen=True, slots=True, kw_only=True)
class Seated:
    name: str
    picture: str
    child: int | None
    mistakes: Sequence[Reason]


def results_of(
    players: Sequence[Seated], events: Sequence[Event], states: Sequence[Game]
) -> list[Result]:
    """For the players who have a profile. A game that is not over has none."""
    winners = states[-1].winners
    return [
        Result(child=one.child, won=seat in winners, skills=review(seat, events, states).skills)
        for seat, one in enumerate(players)
        if winners and one.child is not None
    ]


def hand_out(
    children: Children,
    game: str,
    players: Sequence[Seated],
    events: Sequence[Event],
    states: Sequence[Game],
    *,
    computer: bool = False,
) -> Keepsakes:
    """Players are in the order of their seats. Asking again gives the same, and counts once."""
    winners = states[-1].winners
    reviews = [review(seat, events, states, one.mistakes) for seat, one in enumerate(players)]
    results, praises = results_of(players, events, states), share_out(reviews)
    standings = children.results.settle(game, results, computer=computer)

    def keepsake(seat: int, one: Seated) -> Keepsake:
        standing = _GUEST if one.child is None else standings.get(one.child, _GUEST)
        return Keepsake(
            name=one.name,
            picture=one.picture,
            child=None if standing is _GUEST else one.child,
            won=seat in winners,
            praise=words.praise(praises[seat]),
            sets=praises[seat].sets,
            own=praises[seat].own,
            stickers=tuple(map(_named, standing.new_stickers)),
            games=standing.games,
            wins=standing.wins,
            recap=_recap(reviews[seat]),
        )

    return Keepsakes(players=tuple(keepsake(seat, one) for seat, one in enumerate(players)))


def _named(lesson: Lesson) -> NamedLesson:
    return NamedLesson(lesson=lesson, title=title(lesson))


def _recap(found: Review) -> Recap:
    return Recap(
        best_tiles=found.best.story.from_rack if found.best else (),
        best=words.best_move(found.best),
        mistakes=tuple(words.mistake_count(reason, count) for reason, count in found.mistakes),
        lesson=_named(found.lesson) if found.lesson else None,
    )
