"""Reads the players and the starting position of a new game."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat

from engine import Reason
from engine.play.deal import SMALL_HAND, with_small_hands
from engine.play.events import Settings, UnderWay
from engine.play.game import start
from webui.referee.settings.options import rules_of
from webui.referee.teaching.faces import PICTURES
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
    setup = Setup(tuple(players), settings, asked.tiles or None, seen)
    return setup if under_way else _dealt(setup, children)


def setup_after(setup: Setup, children: Children, options: Options | None = None) -> Setup:
    """A fresh deal for the same players, in which the next starts; perhaps with other options."""
    first = (setup.settings.first + 1) % len(setup.players)
    settings = replace(setup.settings, first=first, under_way=None)
    if options:
        settings = replace(settings, rules=rules_of(options))
        setup = replace(setup, tiles=options.tiles or None)
        with game_errors_worded(settings.rules):
            start(settings)
    return _dealt(replace(setup, seen=None, laid=None, settings=settings), children)


def small_hands(setup: Setup) -> list[bool]:
    """For each seat, whether the house rule for a little one gave it fewer tiles."""
    began, rules = setup.settings.under_way, setup.settings.rules
    small = [tiles == SMALL_HAND for tiles in began.racks] if began else []
    return (
        small if began and began == with_small_hands(rules, small) else [False] * len(setup.players)
    )


def _dealt(setup: Setup, children: Children) -> Setup:
    little: set[int] = set()
    if any(player.child for player in setup.players):
        with suppress(Problem):  # a game starts even if the children's file does not open
            little = {child.id for child in children.all() if child.takes_small_hand}
    began = with_small_hands(setup.settings.rules, [one.child in little for one in setup.players])
    return replace(setup, settings=replace(setup.settings, under_way=began))


def with_box(record: Record, box: Options) -> Record:
    """The game as if it had been dealt from this box. Nobody is blamed for the tiles of another."""
    rules = rules_of(replace(box, house=record.setup.options.house))
    began = with_small_hands(rules, small_hands(record.setup)) or record.setup.settings.under_way
    settings = replace(record.setup.settings, rules=rules, under_way=began)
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
