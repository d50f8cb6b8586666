"""The changes that a game can undergo: turns, an adult's corrections and undo."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus

from engine import Tiles
from engine.play.events import Event
from vision import Photo
from webui.referee.game import views, words
from webui.referee.seen import (
    Row,
    SeenTable,
    Spot,
    has_sight,
    sight_from,
    snapshot_from,
    tiles_from,
)
from webui.referee.verdicts import Json
from webui.schema.fields import Fields, optional, required
from webui.storage.games.records import Entry, Record
from webui.storage.games.store import Store, stale
from webui.words.i18n import _
from webui.words.problems import Problem


def load_for_change(store: Store, game_id: str, fields: Fields) -> Record:
    record = store.load(game_id)
    if optional(fields, "revision", int) not in (None, record.revision):
        raise stale()
    return record


def take_turn(
    store: Store, upload: Callable[[], Photo | None], record: Record, fields: Fields
) -> Json:
    """Judge a turn, and store it if it is valid."""
    game, draws = record.game, optional(fields, "draw", bool)
    if draws and not has_sight(fields):
        sight = SeenTable(tuple(Row(tuple(map(Spot, tiles))) for tiles in game.table))
        strays = record.strays
    else:
        sight, strays = _look(record, fields)
    with words.game_errors_worded(game.rules):
        verdict, event = (game.draw if draws else game.play)(sight.table, unsure=sight.unsure)
        _check_seat(record, optional(fields, "seat", int))

    answer = views.turn_json(game.table, sight, verdict, game.rules)
    answer["ignored"] = [str(tile) for tile in strays]
    if optional(fields, "dry_run", bool) or event is None:
        return answer | {"before": views.side_json(store, record, len(record.entries))}
    picture = snapshot_from(upload, fields, sight, game.apply(event).table, record.area)
    record = store.append(record, Entry(event, None, verdict.rests_on, strays), picture)
    if draws:
        answer["message"] = words.entry_sentence(record, len(record.entries))
    return answer | {"game": views.game_json(record)}


def correct(
    store: Store, upload: Callable[[], Photo | None], record: Record, fields: Fields
) -> Record:
    """The adult's last word."""
    game = record.game
    with words.game_errors_worded(game.rules):
        match required(fields, "action", str):
            case "recount":
                seat, tiles = required(fields, "seat", int), required(fields, "tiles", int)
                return _note(store, record, game.recount(seat, tiles))
            case "recount_pile":
                return _note(store, record, game.recount_pile(required(fields, "tiles", int)))
            case "give_turn":
                return _note(store, record, game.give_turn(required(fields, "seat", int)))
            case "accept":
                return _accept(store, upload, record, fields)
            case "confirm_end":
                return _confirm_end(store, record)
            case action:
                names = "recount, recount_pile, give_turn, accept, confirm_end"
                message = _(
                    "No action is called “{word}”. Use one of: {names}.", word=action, names=names
                )
                raise Problem("unknown_action", message)


def undo(store: Store, record: Record, fields: Fields) -> Record:
    """Take back the last entry, or all but the first `keep`."""
    keep = optional(fields, "keep", int)
    if keep is None:
        keep = len(record.entries) - 1
    if not 0 <= keep < len(record.entries):
        raise Problem("nothing_to_undo", _("There is nothing to undo there."), HTTPStatus.CONFLICT)
    return store.undo(record, keep)


def _look(record: Record, fields: Fields) -> tuple[SeenTable, Tiles]:
    """The table without its strays, and the strays to remember: one that was picked up is not."""
    before, named = record.game.table, Counter(tiles_from(fields, "ignore"))
    sight, found = sight_from(fields).without((named | Counter(record.strays)).elements(), before)
    return sight.recognising(before), tuple((named | Counter(found)).elements())


def _check_seat(record: Record, seat: int | None) -> None:
    if seat is not None and (skipped := record.game.skipped(seat)):
        message = _("Did {name} draw?", name=record.name(skipped[0]))
        raise Problem("not_your_turn", message, HTTPStatus.CONFLICT)


def _note(store: Store, record: Record, event: Event) -> Record:
    return store.append(record, Entry(event, strays=record.strays))


def _accept(
    store: Store, upload: Callable[[], Photo | None], record: Record, fields: Fields
) -> Record:
    sight, strays = _look(record, fields)
    ends_turn = optional(fields, "ends_turn", bool) is not False
    entry = Entry(record.game.accept(sight.table, ends_turn=ends_turn), strays=strays)
    if ends_turn:
        verdict = record.game.play(sight.table).verdict
        entry = replace(entry, overruled=verdict.reason, rests_on=verdict.rests_on)
    return store.append(
        record, entry, snapshot_from(upload, fields, sight, sight.table, record.area)
    )


def _confirm_end(store: Store, record: Record) -> Record:
    if not record.game.winners:
        raise Problem("not_over", _("Nobody has won yet."), HTTPStatus.CONFLICT)
    return store.save(replace(record, confirmed=True))
