"""The adult's last word: recounts, accepted tables, reassigned turns and undo."""

from collections.abc import Iterable
from dataclasses import replace
from http import HTTPStatus

from engine import Status
from engine.play.events import Drew, Event, Passed, TurnGiven
from engine.play.hearing import Claim, verdict_on
from engine.play.reassigning import reassign, seat_of_turn
from engine.play.sameness import same_table
from engine.play.story import tell
from webui.referee.game import seeing
from webui.referee.game.outcomes import told
from webui.schema.games import GameCorrection
from webui.schema.parsing import missing
from webui.storage.games.records import Entry, Record, Refusal, Standing
from webui.storage.games.store import Store
from webui.words.games import game_errors_worded
from webui.words.i18n import _
from webui.words.problems import Problem

_ACTIONS = (
    "recount, recount_pile, give_turn, accept, confirm_end, finish, reassign, withdraw, by_hand, "
    "by_camera"
)


def correct(store: Store, record: Record, asked: GameCorrection, upload: seeing.Upload) -> Record:
    game = record.game

    def note(event: Event) -> Record:
        noted = record.with_entry(Entry(event, strays=record.strays))
        # A wrong count may have been all that was wrong with the move.
        mended = noted.refusal and not _is_wrong(noted, noted.refusal, len(noted.entries))
        return store.save(noted.without_refusal() if mended else noted)

    with game_errors_worded(game.rules):
        match asked.action:
            case "recount":
                return note(game.recount(_given("seat", asked.seat), _given("tiles", asked.tiles)))
            case "recount_pile":
                return note(game.recount_pile(_given("tiles", asked.tiles)))
            case "give_turn":
                return note(game.give_turn(_given("seat", asked.seat)))
            case "finish":
                return note(game.finish())
            case "accept":
                return _accept(store, record, asked, upload)
            case "reassign":
                number = len(record.entries) if asked.number is None else asked.number
                return store.save(reassigned(record, number, asked.seat))
            case "withdraw":
                return store.save(_withdrawn(record, asked.number))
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
    """With the turn on this line of the history given to `seat`. Whoever it skips drew.

    Such draws are asked about, and so is the next play if it has moved along to another seat.
    """
    entries, index, seat = record.entries, number - 1, _given("seat", seat)
    if not 0 <= index < len(entries) or seat_of_turn(entries[index].event) is None:
        raise Problem("not_a_turn", _("There is no turn to change there."), HTTPStatus.CONFLICT)
    inferred = {at for at, entry in enumerate(entries) if entry.inferred}
    by_order = {at for at, entry in enumerate(entries) if entry.by_order}
    with game_errors_worded(record.game.rules):
        start, events = record.states[0], [entry.event for entry in entries]
        retold = reassign(start, events, index, seat, inferred=inferred, by_order=by_order)

    # A camera that asks whose a turn was has its own evidence of the draws.
    followed = bool(entries[index].candidates) and not entries[index].by_order
    unasked = tuple(range(len(start.racks)))
    changed = replace(record, entries=(), states=record.states[:1])
    for event, was in retold:
        if was is None:
            entry = Entry(event, strays=changed.strays, inferred=True, assumed=not followed)
        elif was == index:
            entry = replace(entries[was], event=event, candidates=(), inferred=False)
            entry = replace(entry, blind=False, by_order=False, assumed=False)
        else:
            entry = replace(entries[was], event=event)
            if unasked and event != events[was] and not isinstance(event, Drew | Passed):
                entry, unasked = replace(entry, candidates=unasked), ()
        changed = changed.with_entry(entry)

    changed = changed.with_laid(record.setup.laid)

    def kept_until(after: int) -> int:
        earlier = (
            at for at, (_event, was) in enumerate(retold, 1) if was is not None and was < after
        )
        return max(earlier, default=0)

    def moved(refusal: Refusal) -> Refusal:
        """A try at a turn goes with that turn to its new player."""
        for at, (event, was) in enumerate(retold):
            if was == refusal.after and _is_try_at(record, refusal, was):
                return replace(refusal, after=at, seat=seat_of_turn(event))
        return replace(refusal, after=kept_until(refusal.after))

    refusals = (one for one in map(moved, record.refusals) if _is_wrong(changed, one, one.after))
    return replace(changed, refusals=tuple(refusals), reassignment=(record.revision, number, seat))


def doubt_settled(record: Record, seat: int | None, *, yes: bool) -> Record:
    """With the answer to whether an assumed draw was made, or to whose a stored turn was."""
    if not (number := record.assumed):
        return reassigned(record, record.in_doubt, seat)
    entries, before = list(record.entries), record.states[number - 1]
    entry = replace(entries[number - 1], assumed=False, inferred=False)
    if not yes:
        entry = replace(entry, event=TurnGiven(before.turn_order[1]))
    entries[number - 1] = entry
    changed = _with_entries(record, entries)
    return replace(
        changed, confirmed=record.confirmed and changed.game.winners == record.game.winners
    )


def _with_entries(record: Record, entries: Iterable[Entry]) -> Record:
    changed = replace(record, entries=(), states=record.states[:1])
    for entry in entries:
        event = entry.event
        if isinstance(event, Drew | Passed):  # the pile may now last longer
            event = Drew(event.seat) if changed.game.pile else Passed(event.seat)
        changed = changed.with_entry(replace(entry, event=event))
    return changed.with_laid(record.setup.laid)


def _is_try_at(record: Record, refusal: Refusal, index: int) -> bool:
    """Whether this refused move is the entry at `index`, or was mended into it."""
    entry, (before, after) = record.entries[index], record.states[index : index + 2]
    if refusal.seat is None or refusal.seat != seat_of_turn(entry.event):
        return False
    if entry.overruled and same_table(refusal.seen.table, after.table):
        return True
    tried, laid = (tell(before.table, one).from_rack for one in (refusal.seen.table, after.table))
    # One tile in common may be its copy, from another rack.
    return refusal.standing is not Standing.PUT_BACK and len(set(tried) & set(laid)) > 1


def _is_wrong(record: Record, refusal: Refusal, count: int) -> bool:
    """As the game stood after `count` entries."""
    return verdict_on(record.states[count], refusal.move).status is not Status.VALID


def _withdrawn(record: Record, number: int | None) -> Record:
    """Without a refused move, by default the last: it never happened, or was not that child's."""
    number, refusals = len(record.refusals) if number is None else number, record.refusals
    if not 1 <= number <= len(refusals):
        raise Problem("nothing_to_undo", _("There is nothing to undo there."), HTTPStatus.CONFLICT)
    changed = replace(record, refusals=(*refusals[: number - 1], *refusals[number:]), hearing=None)
    # An earlier try in the same turn has been dealt with, and is not to come up again.
    return changed.with_standing(Standing.PUT_BACK) if number == len(refusals) else changed


def _accept(store: Store, record: Record, asked: GameCorrection, upload: seeing.Upload) -> Record:
    seen, strays = seeing.tidied(record, seeing.given(asked), asked.ignore)
    record.game.accept(seen.table, ends_turn=asked.ends_turn, rack=asked.rack)  # checks the wish
    seen, shots = seeing.pictured(seen, asked, upload, record.area)
    claim = Claim.ALLOW_TURN if asked.ends_turn else Claim.ALLOW_TABLE
    return store.save(told(record, claim, seen, strays, rack=asked.rack), *shots)


def _given(name: str, value: int | None) -> int:
    if value is None:
        raise missing(name)
    return value
