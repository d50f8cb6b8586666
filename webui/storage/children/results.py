"""What finished games leave behind: who won, and the stickers that were earned in them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.teaching.lessons import Lesson
from webui.storage.children.profiles import names_of
from webui.storage.database import Database


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    child: int
    won: bool
    skills: Collection[Lesson]


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """Games against the computer and games at the table are counted apart."""

    games: int
    wins: int
    new_stickers: tuple[Lesson, ...]


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def settle(
        self, game: str, results: Sequence[Result], *, computer: bool
    ) -> dict[int, Standing]:
        """By child, for those who still exist. A game that is settled again counts once."""
        with self._database.transaction(write=bool(results)) as sql:
            known, standings = names_of(sql), {}
            for table in ("results", "stickers") if results else ():
                sql.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
            for result in (result for result in results if result.child in known):
                child = result.child
                row = (child, game, result.won, computer)
                sql.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", row)
                earn = "INSERT OR IGNORE INTO stickers VALUES (?, ?, ?)"
                new = [s for s in result.skills if sql.execute(earn, (child, s, game)).rowcount]
                count = "SELECT count(*), sum(won) FROM results WHERE child = ? AND computer = ?"
                games, wins = sql.execute(count, (child, computer)).fetchone()
                standings[child] = Standing(games=games, wins=wins, new_stickers=tuple(new))
            return standings
