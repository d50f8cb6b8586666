"""What games leave behind: wins, stickers and mistakes. A game that changes takes them back."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from engine import Reason
from engine.teaching.lessons import Lesson, lesson_for
from webui.storage.children.profiles import NOTE_MISTAKE, REVIEWS, names_of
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


@dataclass(frozen=True, slots=True, kw_only=True)
class TableGame:
    """All that a game at the table adds to profiles, as it stands at one revision."""

    id: str
    revision: int
    #: Empty until it is over.
    results: Sequence[Result]
    #: By child.
    mistakes: Mapping[int, Sequence[Reason]]


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def settle(
        self, game: str, results: Sequence[Result], *, computer: bool
    ) -> dict[int, Standing]:
        """By child, for those who still exist. A game that is settled again counts once."""
        if not results:
            return {}
        with self._database.transaction(write=True) as sql:
            settled = _settle(sql, game, results, computer=computer)
            return {one.child: _standing(sql, game, one, computer=computer) for one in settled}

    def note_mistakes(self, child: int, game: str, made: Iterable[Reason]) -> None:
        """`made` holds all of that game's so far. Each counts once, however often it is given."""
        with self._database.transaction(write=True) as sql:
            _note_mistakes(sql, child, game, made)

    def noted(self) -> dict[str, int] | None:
        """The revision at which each game was noted. None while there is no child to note for."""
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT game, revision FROM noted_games")
            return dict(rows) if names_of(sql) else None

    def note(self, games: Iterable[TableGame]) -> None:
        """In the place of what was noted of them before, unless that is newer."""
        newer = (
            "INSERT INTO noted_games VALUES (?, ?) ON CONFLICT (game) DO UPDATE"
            " SET revision = excluded.revision WHERE revision <= excluded.revision"
        )
        with self._database.transaction(write=True) as sql:
            for game in games:
                if sql.execute(newer, (game.id, game.revision)).rowcount:
                    _settle(sql, game.id, game.results, computer=False)
                    for child, made in game.mistakes.items():
                        _note_mistakes(sql, child, game.id, made)


def _settle(
    sql: Connection, game: str, results: Sequence[Result], *, computer: bool
) -> list[Result]:
    """Gives the results of the children who still exist."""
    known = names_of(sql)
    results = [result for result in results if result.child in known]
    sql.execute("DELETE FROM results WHERE game = ?", (game,))
    rows = [(result.child, game, result.won, computer) for result in results]
    sql.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
    # A sticker that stays keeps its row, whose age tells in which game it was new.
    earned = {(result.child, skill.value, game) for result in results for skill in result.skills}
    had = set(sql.execute("SELECT child, lesson, game FROM stickers WHERE game = ?", (game,)))
    sql.executemany("DELETE FROM stickers WHERE (child, lesson, game) = (?, ?, ?)", had - earned)
    sql.executemany("INSERT INTO stickers VALUES (?, ?, ?)", sorted(earned - had))
    return results


def _standing(sql: Connection, game: str, result: Result, *, computer: bool) -> Standing:
    count = "SELECT count(*), sum(won) FROM results WHERE child = ? AND computer = ?"
    games, wins = sql.execute(count, (result.child, computer)).fetchone()
    latest_first = "SELECT lesson, game FROM stickers WHERE child = ? ORDER BY rowid DESC"
    first = dict(sql.execute(latest_first, (result.child,)))
    new = tuple(skill for skill in result.skills if first.get(skill) == game)
    return Standing(games=games, wins=wins, new_stickers=new)


def _note_mistakes(sql: Connection, child: int, game: str, made: Iterable[Reason]) -> None:
    if child not in names_of(sql):
        return
    counts = Counter(reason.value for reason in made if lesson_for(reason))
    query = "SELECT reason, noted FROM game_mistakes WHERE child = ? AND game = ?"
    noted = Counter(dict(sql.execute(query, (child, game))))
    for reason in sorted(counts.keys() | noted.keys()):
        more = counts[reason] - noted[reason]
        row = {"child": child, "game": game, "reason": reason, "n": counts[reason], "more": more}
        if more > 0:
            sql.execute(_NOTE_IN_GAME, row)
            sql.execute(NOTE_MISTAKE, (child, reason, more, REVIEWS, True))
        for statement in _WITHDRAW if more < 0 else ():
            sql.execute(statement, row)


_OWN = "child = :child AND reason = :reason"
_NOTE_IN_GAME = (
    "INSERT INTO game_mistakes VALUES"
    f" (:child, :game, :reason, :n, (SELECT due FROM mistakes WHERE {_OWN}))"
    " ON CONFLICT (child, game, reason) DO UPDATE SET noted = :n"
)
_WITHDRAW = (
    f"UPDATE game_mistakes SET noted = :n WHERE {_OWN} AND game = :game",
    "UPDATE mistakes SET made = made + :more, due = min(due, coalesce("
    f"(SELECT due_before FROM game_mistakes WHERE {_OWN} AND noted = 0), due)),"
    f" in_game = EXISTS (SELECT 1 FROM game_mistakes WHERE {_OWN} AND noted > 0) WHERE {_OWN}",
    f"DELETE FROM game_mistakes WHERE {_OWN} AND noted = 0",
    f"DELETE FROM mistakes WHERE {_OWN} AND made <= 0",
)
