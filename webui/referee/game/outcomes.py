"""Writes what a hearing found into the record. Every turn that people tap or send ends here."""

from dataclasses import replace

from engine import Reason, Tiles
from engine.play.events import Recounted
from engine.play.hearing import Answer, Claim, Outcome, hear
from engine.play.sameness import same_table
from engine.play.upsets import is_upset
from webui.referee.game import seeing
from webui.referee.game.asking import amendment, unmended
from webui.storage.games.records import Entry, Hearing, Record, Refusal, SeenTable, Standing


def told(
    record: Record,
    claim: Claim,
    seen: SeenTable,
    strays: Tiles,
    *,
    rack: int | None = None,
    by_order: bool = False,
) -> Record:
    """With the turn of the one to play, from a caller who is trusted, so that nothing is asked.

    The new tiles of a table that is nobody's turn come from the seat `rack`.
    """
    game = record.game
    outcome = hear(game, claim, seen.table, [Answer(seat=rack)], seat=game.to_play)
    if not isinstance(outcome, Outcome):
        raise AssertionError(f"{outcome.ask} is asked about a turn whose player is known")
    findings = tuple(replace(one, by_order=by_order) for one in outcome.findings)
    hearing = Hearing(claim=claim, seen=seen, strays=strays)
    return concluded(record, hearing, replace(outcome, findings=findings))


def is_swept(record: Record, seen: SeenTable) -> bool:
    game = record.game
    return is_upset(game.table, game.table, seen.table, game.rules)


def swept(record: Record, seen: SeenTable, strays: Tiles) -> Record:
    """With a table that is nobody's move, so that nothing is asked and nobody is blamed."""
    reason = record.game.inspect(seen.table).reason or Reason.TILE_TAKEN
    refusal = Refusal(len(record.entries), None, reason, seen, strays=strays)
    return record.with_refusal(refusal)


def concluded(record: Record, hearing: Hearing, outcome: Outcome) -> Record:
    seen, refused, earlier = hearing.seen, outcome.refused, unmended(record)
    record, laid = replace(record, hearing=None), record.setup.laid
    if earlier and refused == earlier.move and not (outcome.findings or outcome.replaces):
        return record.with_standing(Standing.SHOWN)
    if record.refusal and (not record.refusal.is_fault or _was_no_draw(earlier, hearing, outcome)):
        record = record.without_refusal()
    amended, kept = amendment(record, hearing), len(record.entries) - outcome.replaces
    # Moves that were refused among the replaced draws were refused on the same table.
    refusals = tuple(replace(one, after=min(one.after, kept)) for one in record.refusals)
    record = replace(record, refusals=refusals).cut_to(kept)
    if amended:
        record = record.with_entry(amended)

    # The table that was seen is the one after the last move, unless that move was refused.
    moves = [one for one in outcome.findings if not isinstance(one.event, Recounted)]
    for found in outcome.findings:
        entry = Entry(found.event, found.overruled, found.rests_on, hearing.strays)
        entry = replace(entry, blind=seen is None, by_order=found.by_order)
        if seen and seen.picture and not refused and moves and found is moves[-1]:
            entry = replace(entry, seen=seen)
        record = record.with_entry(entry)
    if not refused:
        record = replace(record.with_laid(None), confirmed=False)
        return replace(record, confirmed=outcome.seen_empty and not record.objection)
    shown = seen if seen and seen.table == refused.table else seeing.typed(refused.table)
    after, strays = len(record.entries), hearing.strays
    refusal = Refusal(after, refused.seat, refused.reason, shown, refused.drawing, strays)
    return record.with_laid(laid).with_refusal(replace(refusal, shared=refused.shared))


def _was_no_draw(earlier: Refusal | None, hearing: Hearing, outcome: Outcome) -> bool:
    """Whether a good play was refused only because the wrong button was tapped for it."""
    if not (earlier and earlier.drawing and hearing.seen) or hearing.claim.allows:
        return False
    return same_table(earlier.seen.table, hearing.seen.table) and outcome.refused is None
