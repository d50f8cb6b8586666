"""Rules out that the camera is wrong, before any child is thought to be."""

from dataclasses import dataclass, replace

from engine import Place, Reason, Table, judge_table
from engine.play.game import Game
from engine.play.suspects import Suspect, suspects_in
from vision import SeenSet, SeenTile
from webui.referee.game.seeing import recognising, with_sets
from webui.referee.tables.other_box import other_box
from webui.schema.verdicts import OtherBox
from webui.storage.games.records import Hearing, SeenTable

#: A box cannot hold these, so the camera is likelier wrong than the child.
_CONTRADICTIONS = (Reason.TOO_MANY_COPIES, Reason.NOT_IN_BOX)
#: In `Hearing.settled`: the tiles of a contradiction were asked about; someone checked all tiles.
_DOUBTED, CHECKED = "doubted", "checked"
#: Likewise: the box is the game's, however its tiles look.
SAME_BOX = "same_box"


@dataclass(frozen=True, slots=True)
class UnsureSet:
    index: int


@dataclass(frozen=True, slots=True)
class WholeTable:
    """Nothing judges a table that an adult accepts, so they are shown all of it."""


Misreading = OtherBox | UnsureSet | Suspect | WholeTable


def misreading(game: Game, hearing: Hearing) -> Misreading | None:
    """What to ask about next. Tiles that someone typed are not misread."""
    seen = hearing.seen
    if seen is None:
        return None
    unasked = seen.picture and SAME_BOX not in hearing.settled
    if unasked and (box := other_box(judge_table(seen.table, game.rules), game.rules)):
        return box
    if seen.unsure:
        return UnsureSet(seen.unsure[0])
    if seen.picture is None:
        return None
    if hearing.claim.allows:
        return None if CHECKED in hearing.settled else WholeTable()
    found = suspects_in(game.table, seen.table, game.inspect(seen.table))
    return next((one for one in found if name_of(one) not in hearing.settled), None)


def doubting_the_impossible(game: Game, hearing: Hearing) -> Hearing:
    """Once nothing else is in doubt, doubt the tiles that the box cannot hold. Only once."""
    seen = hearing.seen
    if not (seen and seen.picture) or _DOUBTED in hearing.settled or hearing.claim.allows:
        return hearing
    if (
        misreading(game, hearing)
        or (verdict := game.inspect(seen.table)).reason not in _CONTRADICTIONS
    ):
        return hearing

    def doubted(index: int, row: SeenSet) -> SeenSet:
        tiles = enumerate(row.tiles)
        return SeenSet(
            tuple(replace(t, sure=Place(index, at) not in verdict.at) for at, t in tiles)
        )

    seen = with_sets(seen, (doubted(*numbered) for numbered in enumerate(seen.layout.sets)))
    seen = recognising(seen, game.table)
    return replace(hearing, seen=seen, settled=(*hearing.settled, _DOUBTED))


def name_of(suspect: Suspect) -> str:
    """The same for as long as the table before the turn is."""
    return f"{list(suspect.before)} {list(suspect.tile or ())}"


def as_before(suspect: Suspect, before: Table, seen: SeenTable) -> SeenTable:
    """The table, had it been read as unchanged at the suspect's spot."""
    rows = [list(row.tiles) for row in seen.layout.sets]
    if suspect.tile is None:
        loose = [one for index in suspect.after for one in rows[index]]
        rows = [row for index, row in enumerate(rows) if index not in suspect.after]
        for index in suspect.before:
            rows.append([])
            for tile in before[index]:
                found = next((at for at, one in enumerate(loose) if one.tile == tile), None)
                rows[-1].append(SeenTile(tile, True, ()) if found is None else loose.pop(found))
    else:
        tile = before[suspect.tile.set][suspect.tile.tile]
        if now := suspect.instead:
            rows[now.set][now.tile] = SeenTile(tile, True, rows[now.set][now.tile].outline)
        else:
            rows[suspect.after[0]].insert(suspect.tile.tile, SeenTile(tile, True, ()))
    return with_sets(seen, (SeenSet(tuple(row)) for row in rows))


def as_now(then: Place, now: Place, before: Table, seen: SeenTable) -> Table:
    """The table before the turn, had its tile at `then` been read as the one at `now` is."""
    rows = list(map(list, before))
    rows[then.set][then.tile] = seen.table[now.set][now.tile]
    return tuple(map(tuple, rows))
