"""The quarrels of a followed game, for its timeline and its voice."""

from bisect import bisect_left
from operator import attrgetter

from engine.play.account import Foul
from webui.referee.following.game import FollowedGame
from webui.schema.live import QuarrelLine
from webui.storage.games.records import Record
from webui.words.quarrels import quarrel_sentence

#: Seconds for which the referee stays with one, unless the game goes on.
FRESH = 15.0


def quarrel_lines(game: FollowedGame, record: Record, now: float) -> tuple[QuarrelLine, ...]:
    """A tile that is taken is left to the nudge, which waits to see whether it is laid again."""
    turns = game.account.turns
    last = turns[-1].seconds if turns else 0
    return tuple(
        QuarrelLine(
            number=number,
            after=game.base + bisect_left(turns, one.seconds, key=attrgetter("seconds")),
            seat=one.seat,
            message=quarrel_sentence(one, record.name),
            fresh=last <= one.seconds > now - FRESH and one.foul is not Foul.TILE_TAKEN,
        )
        for number, one in enumerate(game.account.quarrels, 1)
    )
