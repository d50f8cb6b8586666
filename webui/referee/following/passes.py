"""A pass cannot be seen. With the pile empty, each child is called in turn, and then all pass."""

from engine import Status
from engine.play.account import Ended, PileChanged
from webui.referee.following.game import FollowedGame

#: Seconds that each child gets to find a move.
PASSES_AFTER = 30.0


def calls_made(game: FollowedGame, watched_since: float, now: float) -> int:
    """How many children in a row are due to have been called. Times are on the game's clock."""
    account = game.account
    is_good = account.verdict is None or account.verdict.status is Status.VALID
    if account.game.pile or account.upset or account.lost_count or not is_good:
        return 0
    act = next(one for one in reversed(game.log) if not isinstance(one, PileChanged))
    last = max(watched_since, act.seconds, *(one.seconds for one in account.turns[-1:]))
    return int((now - last) // PASSES_AFTER)


def called(game: FollowedGame, calls: int) -> int | None:
    """The seat whose call it is."""
    stands, begun = game.account.game, game.account.under_way is not None
    if stands.winners or not 0 < calls <= len(stands.racks):
        return None
    return (stands.to_play + begun + calls - 1) % len(stands.racks)


def note_passes(game: FollowedGame, calls: int, now: float) -> bool:
    """Gives whether they have changed. A good move just too late takes them back.

    Racks that are laid open to compare them are no move.
    """
    before, stands = game.passed, game.account.game
    lying = game.seen.table if game.seen else ()
    is_late = before and now - before.seconds < PASSES_AFTER and stands.growth(lying) > 0
    goes_on = not (stands.winners or calls)  # the counts were too unsure to crown anybody
    if goes_on or (is_late and stands.inspect(lying).status is Status.VALID):
        game.passed = None
    elif not (before or stands.winners) and calls > len(stands.racks):
        game.passed = Ended(now, by_passes=True)
    return game.passed is not before
