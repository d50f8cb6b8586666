"""What a live table tells its screens."""

from dataclasses import replace

from flask import url_for

from engine import Reason, Status
from vision import Layout
from webui.features.live.table import Table
from webui.referee.following.live import LiveGame
from webui.referee.game import evidence
from webui.referee.game.outcomes import is_swept
from webui.referee.hosting.coach import checks, tip
from webui.referee.hosting.seats import places
from webui.referee.live.live_table import Seen
from webui.referee.replay.cure import next_step
from webui.referee.settings.options import rules_of
from webui.referee.tables.readings import reading_of
from webui.schema.live import (
    Cure,
    DealStep,
    LiveReading,
    LiveState,
)
from webui.schema.readings import Preview
from webui.schema.tables import Corners
from webui.server.guards import from_network
from webui.server.web import (
    changes,
    games,
    live_tables,
)
from webui.storage.games.records import Record, SeenTable, Standing
from webui.words.problems import Problem

UNFINISHED = (None, Reason.TOO_SHORT)


def told(table: Table, device: str) -> LiveState:
    """The state after a change, of which the table's other screens are told."""
    state = state_of(table, device)
    changes().announce(table.path)
    return state


def state_of(table: Table, device: str) -> LiveState:
    live, camera = table.live, table.live.camera
    seen = None if live.private and camera != device else live.seen
    layout = seen.sight.layout if seen else None
    has_other_box = camera == device and live.settings != table.settings
    state = LiveState(
        camera=None if camera is None else "mine" if camera == device else "other",
        activity="paused" if live.paused else seen.sight.activity if seen else None,
        send=(live.wants_frames or has_other_box) and not live.paused,
        frame=f"{seen.received:.3f}" if seen and not live.private else None,
        reading=reading_in(seen, layout, table) if seen and layout else None,
        tips=_tips(seen) if seen else (),
        shown=shown_page() if from_network() else None,
        racks=seen.racks if seen else (),
        size=(seen.frame.width, seen.frame.height) if seen else None,
        zone=_whole(seen) if seen and seen.zone is None else (seen and seen.zone) or (),
        resumed=live.resumed,
        coach=checks(live.layout, seen.sight.advice, live.pace) if seen else (),
    )
    return _with_game(state, table, seen) if table.game else state


def _whole(seen: Seen) -> Corners:
    width, height = seen.frame.width, seen.frame.height
    return (0, 0), (width, 0), (width, height), (0, height)


def _with_game(state: LiveState, table: Table, seen: Seen | None) -> LiveState:
    assert table.game
    game, deal, store = table.live.follower, table.live.deal, games()
    followed = game.followed if isinstance(game, LiveGame) and seen else None
    dealt = deal.state(store, store.load(table.game.id), followed) if deal else None
    if deal and deal.arms and dealt and dealt.step is DealStep.START and isinstance(game, LiveGame):
        game.seat(deal.arms)
    state = replace(
        state,
        deal=dealt,
        following=game.state(seen) if isinstance(game, LiveGame) else None,
        seats=places(followed.account, deal.arms if deal else {}) if followed else (),
    )
    is_current = not state.following or state.following.revision == table.game.revision
    record = table.game if is_current else store.load(table.game.id)
    if seen:
        table.live.times.note(record, followed.times if followed else {}, seen.received)
    return replace(state, cure=_cure(state, record, seen) if seen else None)


def _cure(state: LiveState, record: Record, seen: Seen) -> Cure | None:
    """For a move that the referee has called wrong. A set that is merely unfinished needs none."""
    layout, following, refusal = seen.sight.layout, state.following, record.refusal
    if layout is None or record.game.winners or (following and following.upset):
        return None
    verdict = following.verdict if following else None
    if following and following.nudge and following.refused:
        refusal = record.refusals[following.refused.number - 1]
    elif (
        not refusal
        or refusal.standing is Standing.PUT_BACK
        or not refusal.is_fault
        or is_swept(record, refusal.seen)
    ):
        refusal = None
    if refusal and not (verdict and verdict.status is Status.VALID and refusal is record.refusal):
        after, wrong, seat = refusal.after, refusal.seen.table, refusal.seat
    elif following and following.nudge and verdict and verdict.reason not in UNFINISHED:
        after, wrong, seat = len(record.entries), SeenTable(layout).table, following.seat
    else:
        return None
    place = state.seats[seat] if state.seats and seat is not None else None
    size = seen.frame.width, seen.frame.height
    game = record.states[after]
    game = replace(game, to_play=game.to_play if seat is None else seat)
    return next_step(game, evidence.side_at(record, after), wrong, layout, size, place)


def _tips(seen: Seen) -> tuple[str, ...]:
    return tuple(map(tip, seen.sight.advice))


def reading_in(
    seen: Seen, layout: Layout, table: Table, preview: Preview | None = None
) -> LiveReading:
    return LiveReading.of(
        reading_of(layout, rules_of(table.options)),
        advice_messages=_tips(seen),  # those for a photo would doubt the watcher
        version=seen.table,
        width=seen.frame.width,
        height=seen.frame.height,
        preview=preview,
    )


def shown_page() -> str | None:
    """The page that the computer shows, unless that is a game that has been deleted."""
    address = live_tables().shown
    if address and address != url_for("table.live"):
        try:
            games().load(address.rpartition("/")[2])
        except Problem:
            return None
    return address
