"""Each child's latest game against the computer."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine import InputError, Reason, Rules, format_table, format_tiles, parse_table, parse_tiles
from engine.play.computer import Strength
from engine.play.deal import Deal
from engine.play.events import Drew, Event, Passed, Played, Recounted
from engine.play.match import Match
from webui.storage.children.profiles import load_child
from webui.storage.database import Database
from webui.words.problems import stale, unknown_game


@dataclass(frozen=True, slots=True)
class StoredMatch:
    id: str
    child: int
    match: Match


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, child: int) -> StoredMatch:
        with self._database.transaction() as sql:
            query = "SELECT id, state FROM matches WHERE child = ?"
            row = sql.execute(query, (load_child(sql, child).id,)).fetchone()
        # One that is damaged must not keep the child from starting another.
        with suppress(ValueError, LookupError, TypeError, InputError):
            if row:
                return StoredMatch(row[0], child, _decoded(json.loads(row[1])))
        raise unknown_game()

    def begin(self, new: StoredMatch) -> None:
        """In the place of the child's last."""
        with self._database.transaction(write=True) as sql:
            row = (load_child(sql, new.child).id, new.id, _encoded(new.match))
            sql.execute("REPLACE INTO matches VALUES (?, ?, ?)", row)

    def save(self, loaded: StoredMatch, match: Match) -> None:
        """Only if nobody has changed it since it was loaded."""
        if match == loaded.match:
            return
        with self._database.transaction(write=True) as sql:
            query = "SELECT state FROM matches WHERE id = ?"
            row = sql.execute(query, (loaded.id,)).fetchone()
            if row is None or _decoded(json.loads(row[0])) != loaded.match:
                raise stale()
            sql.execute("UPDATE matches SET state = ? WHERE id = ?", (_encoded(match), loaded.id))


def _encoded(match: Match) -> str:
    rules, deal = match.rules, match.deal
    return json.dumps(
        {
            "rules": {"name": rules.name, "house": sorted(rules.house), "inks": rules.inks},
            "strength": match.strength,
            "deal": deal and list(map(format_tiles, (*deal.racks, deal.pile))),
            "events": list(map(_encoded_event, match.events)),
            "laid": format_table(match.laid),
            "refusals": match.refusals,
            "begun": match.begun,
            "plan": None if match.plan is None else format_table(match.plan),
            "hand": format_tiles(match.hand),
            "small_hand": match.small_hand,
            "held_back": match.held_back,
        }
    )


def _decoded(state: dict[str, Any]) -> Match:
    dealt = tuple(map(parse_tiles, state["deal"] or ()))
    return Match(
        rules=Rules.preset(**state["rules"]),
        strength=Strength(state["strength"]),
        deal=Deal(dealt[:-1], dealt[-1]) if dealt else None,
        events=tuple(map(_decoded_event, state["events"])),
        laid=parse_table(state["laid"]),
        refusals=tuple((turn, Reason(reason)) for turn, reason in state["refusals"]),
        begun=state["begun"],
        plan=None if state["plan"] is None else parse_table(state["plan"]),
        # Version 3 had none of these.
        hand=parse_tiles(state.get("hand", "")),
        small_hand=state.get("small_hand", False),
        held_back=state.get("held_back", False),
    )


def _encoded_event(event: Event) -> list[object]:
    match event:
        case Played(seat, table):
            return ["played", seat, format_table(table)]
        case Drew(seat):
            return ["drew", seat]
        case Passed(seat):
            return ["passed", seat]
        case Recounted(seat, tiles):
            return ["recounted", seat, tiles]
    raise ValueError(f"A match has no {event}")


def _decoded_event(stored: list[Any]) -> Event:
    kind, seat, *more = stored
    if kind == "played":
        return Played(seat, parse_table(more[0]))
    if kind == "recounted":
        return Recounted(seat, more[0])
    return Drew(seat) if kind == "drew" else Passed(seat)
