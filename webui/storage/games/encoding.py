"""The JSON inside the database. Its version is `schema.VERSION`."""

import json
from dataclasses import fields
from typing import Any

from engine import Reason, Rules, Ruling, format_table, format_tiles, parse_table, parse_tiles
from engine.play.events import (
    Drew,
    Event,
    Passed,
    PileRecounted,
    Played,
    Recounted,
    Settings,
    TableAccepted,
    TurnGiven,
    UnderWay,
)
from webui.storage.games.records import Area, Entry, Outlines, Player, Setup

_EVENTS: dict[str, type[Event]] = {
    "played": Played,
    "drew": Drew,
    "passed": Passed,
    "recounted": Recounted,
    "pile_recounted": PileRecounted,
    "turn_given": TurnGiven,
    "table_accepted": TableAccepted,
}
_KINDS = {event: kind for kind, event in _EVENTS.items()}


def kind_of(event: Event) -> str:
    return _KINDS[type(event)]


def encode_entry(entry: Entry) -> str:
    event = {field.name: getattr(entry.event, field.name) for field in fields(entry.event)}
    if "table" in event:
        event["table"] = format_table(event["table"])
    return json.dumps(
        {
            "kind": kind_of(entry.event),
            "event": event,
            "overruled": entry.overruled,
            "rests_on": entry.rests_on,
            "strays": format_tiles(entry.strays),
        }
    )


def decode_entry(text: str) -> Entry:
    stored = json.loads(text)
    event = stored["event"]
    if "table" in event:
        event["table"] = parse_table(event["table"])
    return Entry(
        _EVENTS[stored["kind"]](**event),
        stored["overruled"] and Reason(stored["overruled"]),
        tuple(map(Ruling, stored["rests_on"])),
        parse_tiles(stored["strays"]),
    )


def encode_setup(setup: Setup) -> str:
    stored: dict[str, Any] = {
        "players": [{"name": one.name, "picture": one.picture} for one in setup.players],
        "options": setup.options,
        "first": setup.settings.first,
    }
    if now := setup.settings.under_way:
        table = format_table(now.table)
        stored["under_way"] = {"table": table, "racks": now.racks, "opened": now.opened}
    return json.dumps(stored)


def decode_setup(text: str) -> Setup:
    stored = json.loads(text)
    players = tuple(Player(one["name"], one["picture"]) for one in stored["players"])
    options, under_way = stored["options"], None
    if now := stored.get("under_way"):
        table, racks, opened = parse_table(now["table"]), tuple(now["racks"]), tuple(now["opened"])
        under_way = UnderWay(table=table, racks=racks, opened=opened)
    rules = Rules.preset(options["rules"], house=options["house"], inks=options["inks"])
    settings = Settings(
        rules=rules, players=len(players), first=stored["first"], under_way=under_way
    )
    return Setup(players, settings, options.get("tiles"))


def decode_area(text: str) -> Area | None:
    return _points(json.loads(text))


def decode_outlines(text: str) -> Outlines:
    return tuple(tuple(map(_points, row)) for row in json.loads(text))


def _points(points: list[list[float]] | None) -> Area | None:
    return None if points is None else tuple((x, y) for x, y in points)
