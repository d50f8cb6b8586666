"""Reads the players and the starting position of a new game."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat

from engine import Reason
from engine.play.events import Settings, UnderWay
from engine.play.game import start
from webui.referee.settings.options import rules_of
from webui.schema.games import NewGame
from webui.schema.parsing import missing
from webui.schema.tables import Options
from webui.storage.children import Children
from webui.storage.games.records import Player, Record, SeenTable, Setup
from webui.words.games import game_errors_worded
from webui.words.i18n import _
from webui.words.names import is_visible
from webui.words.problems import Problem

MAX_NAME = 40
#: What a player can be shown as. Each has a symbol in `features/game/templates/game/icons.svg`.
PICTURES = ("fox", "frog", "owl", "pig", "cat", "bear", "rabbit", "panda")


def setup_of(asked: NewGame, seen: SeenTable | None, children: Children) -> Setup:
    """With a table that was `seen`, or with `racks`, the game is already under way."""
    names, rules = asked.players, rules_of(asked)
    under_way = None
    if seen or asked.racks is not None:
        if asked.racks is None or asked.opened is None:
            raise missing("racks" if asked.racks is None else "opened")
        under_way = UnderWay(
            table=seen.table if seen else (), racks=asked.racks, opened=asked.opened
        )
    settings = Settings(rules=rules, players=len(names), first=asked.first, under_way=under_way)
    with game_errors_worded(rules):
        start(settings)
    players = map(Player, map(checked_name, names), _pictures(asked), _profiles(asked, children))
    return Setup(tuple(players), settings, asked.tiles or None, seen)


def setup_after(setup: Setup) -> Setup:
    """A fresh deal for the same players, in which the next of them starts."""
    first = (setup.settings.first + 1) % len(setup.players)
    settings = replace(setup.settings, first=first, under_way=None)
    return replace(setup, seen=None, laid=None, settings=settings)


def with_box(record: Record, box: Options) -> Record:
    """The game as if it had been dealt from this box. Nobody is blamed for the tiles of another."""
    rules = rules_of(replace(box, house=record.setup.options.house))
    settings = replace(record.setup.settings, rules=rules)
    setup = replace(record.setup, settings=settings, tiles=box.tiles.strip() or None)
    with game_errors_worded(rules):
        changed = replace(record, setup=setup, entries=(), states=(start(settings),), hearing=None)
    for entry in record.entries:
        excused = entry.overruled is Reason.NOT_IN_BOX
        changed = changed.with_entry(replace(entry, overruled=None) if excused else entry)
    refusals = (one for one in record.refusals if one.reason is not Reason.NOT_IN_BOX)
    return replace(changed, refusals=tuple(refusals))


def checked_name(name: str) -> str:
    kinds = [unicodedata.category(letter) for letter in name]
    if not is_visible(name):
        raise Problem("bad_name", _("Every player needs a name."))
    if len(name) > MAX_NAME:
        raise Problem("bad_name", _("A name has {limit} letters at most.", limit=MAX_NAME))
    if "Cc" in kinds or "Cs" in kinds:
        raise Problem("bad_name", _("A name must be plain text on one line."))
    return name


def _profiles(asked: NewGame, children: Children) -> Iterator[int | None]:
    """A player who is given no profile is the child of that name, if there is one."""
    for name, given in zip(asked.players, chain(asked.children, repeat(None)), strict=False):
        child = children.called(name) if given is None else children.load(given)
        yield child.id if child else None


def _pictures(asked: NewGame) -> tuple[str, ...]:
    count = len(asked.players)
    pictures = asked.pictures or PICTURES[:count]
    if not len(pictures) == len(set(pictures) & set(PICTURES)) == count:
        message = _("Give each player another picture out of: {names}.", names=", ".join(PICTURES))
        raise Problem("bad_picture", message)
    return pictures
