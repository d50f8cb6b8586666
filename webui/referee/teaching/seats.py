"""How a game at the table stands for one player who wants a hint."""

from engine import Status, Table, format_table, judge_set
from engine.play.story import tell
from webui.referee.following.live import LiveGame
from webui.referee.game.views import usable_options
from webui.referee.live.live_table import LiveTable
from webui.schema.hints import SeatAsked, SeatPosition
from webui.schema.parsing import among
from webui.storage.games.records import Record, SeenTable


def position(record: Record, live: LiveTable, asked: SeatAsked) -> SeatPosition:
    """A camera stores a turn only once the next child acts, so the table as it lies counts."""
    game, seat = record.game, among("seat", range(len(record.game.racks)), asked.seat)
    under_way = live.follower.account.under_way if isinstance(live.follower, LiveGame) else None
    is_acting = seat == (game.to_play if under_way is None else under_way)
    lying = _lying(record, live) if asked.table is None else asked.table
    before = game.table if is_acting else lying
    is_whole = all(judge_set(tiles, game.rules).status is Status.VALID for tiles in before)
    player = record.setup.players[seat]
    return SeatPosition.of(
        usable_options(record),
        table=format_table(lying),
        before=format_table(before),
        opened=game.opened[seat],
        pile=game.pile,
        child=player.child,
        player=player.name,
        # The number of the turn changes only after its first tile has been laid.
        turn=f"{record.id} {sum(map(len, before))} {game.racks[seat]}",
        held=game.racks[seat] - len(tell(before, lying).from_rack),
        waits=bool(game.winners) or not (is_acting or is_whole),
    )


def _lying(record: Record, live: LiveTable) -> Table:
    if not (live.layout and live.camera):
        return record.game.table if record.setup.laid is None else record.setup.laid
    # Any other lone tile may be the first of a set.
    strays = record.entries[-1].strays if record.entries else ()
    table = SeenTable(live.layout).table
    return tuple(tiles for tiles in table if len(tiles) > 1 or tiles[0] not in strays)
