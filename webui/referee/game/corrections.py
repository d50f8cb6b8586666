"""The adult's last word: recounts, accepted tables, reassigned turns and undo."""

from dataclasses import replace
from http import HTTPStatus

from engine.play.events import Drew, Event, Passed, Played
from engine.play.reassigning import reassign
from webui.referee.game import seeing
from webui.schema.games import GameCorrection
from webui.schema.parsing import missing
from webui.storage.games.records import Entry, Record
from webui.storage.games.store import Store
from webui.words.games import game_errors_worded
from webui.words.i18n import _
from webui.words.problems import Problem

_ACTIONS = "recount, recount_pile, give_turn, accept, confirm_end, reassign, by_hand, by_camera"


def correct(store: Store, record: Record, asked: GameCorrection, upload: seeing.Upload) -> Record:
    game = record.game

    def note(event: Event) -> Record:
        return store.save(record.with_entry(Entry(event, strays=record.strays)))

    with game_errors_worded(game.rules):
        match asked.action:
            case "recount":
                return note(game.recount(_given("seat", asked.seat), _given("tiles", asked.tiles)))
            case "recount_pile":
                return note(game.recount_pile(_given("tiles", asked.tiles)))
            case "give_turn":
                return note(game.give_turn(_given("seat", asked.seat)))
            case "accept":
                return _accept(store, record, asked, upload)
            case "reassign":
                number = len(record.entries) if asked.number is None else asked.number
                return store.save(reassigned(record, number, asked.seat))
            case "by_hand" | "by_camera":
                setup = replace(record.setup, by_hand=asked.action == "by_hand")
                return store.save(replace(record, setup=setup))
            case "confirm_end" if game.winners:
                return store.save(replace(record, confirmed=True))
            case "confirm_end":
                raise Problem("not_over", _("Nobody has won yet."), HTTPStatus.CONFLICT)
    message = _(
        "No action is called “{word}”. Use one of: {names}.", word=asked.action, names=_ACTIONS
    )
    raise Problem("unknown_action", message)


def undone(record: Record, keep: int | None) -> Record:
    """Without the last entry, or with only the first `keep`."""
    keep = len(record.entries) - 1 if keep is None else keep
    if not 0 <= keep < len(record.entries):
        raise Problem("nothing_to_undo", _("There is nothing to undo there."), HTTPStatus.CONFLICT)
    return record.cut_to(keep)


def reassigned(record: Record, number: int, seat: int | None) -> Record:
    """With the turn on this line of the history given to `seat`. Whoever it skips drew."""
    entries, index, seat = record.entries, number - 1, _given("seat", seat)
    if not 0 <= index < len(entries) or not isinstance(
        entries[index].event, Played | Drew | Passed
    ):
        raise Problem("not_a_turn", _("There is no turn to change there."), HTTPStatus.CONFLICT)
    inferred = {at for at, entry in enumerate(entries) if entry.inferred}
    with game_errors_worded(record.game.rules):
        events = [entry.event for entry in entries]
        retold = reassign(record.states[0], events, index, seat, inferred=inferred)

    changed = replace(record, entries=(), states=record.states[:1])
    for event, was in retold:
        if was is None:
            entry = Entry(event, strays=changed.strays, inferred=True)
        elif was == index:
            entry = replace(entries[was], event=event, candidates=(), inferred=False)
        else:
            entry = replace(entries[was], event=event)
        changed = changed.with_entry(entry)

    def kept_until(after: int) -> int:
        earlier = (
            at for at, (_event, was) in enumerate(retold, 1) if was is not None and was < after
        )
        return max(earlier, default=0)

    refusals = (replace(one, after=kept_until(one.after)) for one in record.refusals)
    return replace(changed, refusals=tuple(refusals))


def _accept(store: Store, record: Record, asked: GameCorrection, upload: seeing.Upload) -> Record:
    seen, strays = seeing.tidied(record, seeing.given(asked), asked.ignore)
    event = record.game.accept(seen.table, ends_turn=asked.ends_turn, rack=asked.rack)
    seen, shots = seeing.pictured(seen, asked, upload, record.area)
    entry = Entry(event, strays=strays, seen=seen if shots else None)
    if asked.ends_turn:
        verdict = record.game.play(seen.table).verdict
        entry = replace(entry, overruled=verdict.reason, rests_on=verdict.rests_on)
    return store.save(record.with_entry(entry), *shots)


def _given(name: str, value: int | None) -> int:
    if value is None:
        raise missing(name)
    return value
