"""Reads the players and the starting position of a new game."""

import unicodedata
from dataclasses import replace

from engine.play.events import Settings, UnderWay
from engine.play.game import start
from webui.referee.game.words import game_errors_worded
from webui.referee.options import rules_from
from webui.referee.seen import SeenTable
from webui.schema.fields import Fields, items, optional, required
from webui.storage.games.records import Player, Setup
from webui.words.i18n import _
from webui.words.problems import Problem

MAX_NAME = 40
#: What a player can be shown as. Each has a symbol in `templates/game/icons.svg`.
PICTURES = ("fox", "frog", "owl", "pig", "cat", "bear", "rabbit", "panda")


def setup_from(fields: Fields, sight: SeenTable | None) -> Setup:
    """With a `sight` of the table, or with `racks`, the game is already under way."""
    required(fields, "players", list)
    names, rules = items(fields, "players", str), rules_from(fields)
    under_way = None
    if sight or fields.get("racks") is not None:
        required(fields, "racks", list)
        required(fields, "opened", list)
        under_way = UnderWay(
            table=sight.table if sight else (),
            racks=tuple(items(fields, "racks", int)),
            opened=tuple(items(fields, "opened", bool)),
        )
    first = optional(fields, "first", int) or 0
    settings = Settings(rules=rules, players=len(names), first=first, under_way=under_way)
    with game_errors_worded(rules):
        start(settings)
    players = map(Player, map(checked_name, names), _pictures(fields, len(names)))
    return Setup(tuple(players), settings, optional(fields, "tiles", str) or None)


def setup_after(setup: Setup) -> Setup:
    """A fresh deal for the same players, in which the next of them starts."""
    first = (setup.settings.first + 1) % len(setup.players)
    return replace(setup, settings=replace(setup.settings, first=first, under_way=None))


def checked_name(name: str) -> str:
    kinds = [unicodedata.category(letter) for letter in name]
    if all(kind[0] in "CZ" for kind in kinds):
        raise Problem("bad_name", _("Every player needs a name."))
    if len(name) > MAX_NAME:
        raise Problem("bad_name", _("A name has {limit} letters at most.", limit=MAX_NAME))
    if "Cc" in kinds or "Cs" in kinds:
        raise Problem("bad_name", _("A name must be plain text on one line."))
    return name


def _pictures(fields: Fields, count: int) -> list[str]:
    pictures = items(fields, "pictures", str) or list(PICTURES[:count])
    if not len(pictures) == len(set(pictures) & set(PICTURES)) == count:
        message = _("Give each player another picture out of: {names}.", names=", ".join(PICTURES))
        raise Problem("bad_picture", message)
    return pictures
