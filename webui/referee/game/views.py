"""How a game stands, as every screen shows it."""

from dataclasses import replace

from engine import format_table
from engine.play.deal import SMALL_HAND
from webui.referee.game import history
from webui.referee.game.outcomes import is_swept
from webui.referee.game.questions import open_question
from webui.referee.game.setups import small_hands
from webui.referee.settings.options import rules_of
from webui.schema.games import Ending, GameOptions, GamePlayer, GameState
from webui.schema.tables import Options
from webui.storage.games.records import Record, Standing
from webui.words.games import winners_sentence
from webui.words.i18n import _
from webui.words.problems import Problem


def game_answer(record: Record) -> GameState:
    game = record.game
    seats = zip(
        record.setup.players, game.racks, game.opened, small_hands(record.setup), strict=True
    )
    shown = record.refusal and record.refusal.standing is Standing.SHOWN and not game.winners
    return GameState(
        id=record.id,
        players=tuple(
            GamePlayer(
                name=one.name,
                tiles=tiles,
                opened=opened,
                picture=one.picture,
                child=one.child,
                small_hand=SMALL_HAND if small else None,
            )
            for one, tiles, opened, small in seats
        ),
        turn=game.turn,
        to_play=game.to_play,
        pile=game.pile,
        table=format_table(game.table),
        winners=game.winners,
        revision=record.revision,
        confirmed=record.confirmed,
        next=record.sequel,
        options=GameOptions.of(usable_options(record)),
        area=record.area,
        last=history.line(record, len(record.entries)) if record.entries else None,
        by_hand=record.setup.by_hand,
        laid=None if record.setup.laid is None else format_table(record.setup.laid),
        question=open_question(record),
        refusal=history.refused_move(record, len(record.refusals)) if shown else None,
        ending=_ending(record),
        upset=bool(shown and record.refusal and is_swept(record, record.refusal.seen)),
    )


def usable_options(record: Record) -> Options:
    """The game's options. It outlives a learned box that was deleted, and keeps that box's inks."""
    options = record.setup.options
    try:
        rules_of(options)
    except Problem:
        return replace(options, tiles="")
    return options


def _ending(record: Record) -> Ending | None:
    game = record.game
    if not game.winners:
        return None
    seat = game.winners[0]
    if record.objection:
        wrong = history.refused_move(record, record.objection)
        message = _(
            "{name} has no tiles left, but one of their sets is still wrong. Does the win count?",
            name=record.name(seat),
        )
        note = f"{wrong.message} {wrong.why}"
        return Ending(kind="rack_empty", message=message, seat=seat, note=note)
    if game.racks[seat] == 0 and not record.confirmed:
        message = _("{name} is out! Is the rack really empty?", name=record.name(seat))
        return Ending(kind="rack_empty", message=message, seat=seat)
    note = _("Everyone passed, so the fewest tiles win.") if game.racks[seat] else ""
    if game.finished:
        note = _("House rule, not on the rule sheet: {rule}", rule=_("The fewest tiles win."))
    message = winners_sentence([record.name(winner) for winner in game.winners])
    return Ending(kind="won", message=message, note=note)
