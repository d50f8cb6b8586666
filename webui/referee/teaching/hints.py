"""Hints. Only the number of them that a child has had is kept."""

from engine import Reason, Rules, Table, Tiles, format_table, format_tiles, judge_turn
from engine.teaching.hints import Hint, hint, hint_in_mid_turn
from engine.teaching.needs import nudge
from webui.referee.settings.options import rules_of
from webui.referee.teaching.tasks import move_steps
from webui.schema.hints import (
    Allowance,
    Asker,
    Hinted,
    HintedMove,
    HintRequest,
    Instead,
    Peek,
    Wiggle,
)
from webui.storage.children import Child, Children, refuse_without_hints
from webui.words.i18n import _
from webui.words.problems import impossible_tiles_named
from webui.words.sentences import tile_names


def allowance(children: Children, asker: Asker) -> Allowance:
    child = _asker(children, asker)
    if child is None:
        return Allowance(hints_left=None)
    return Allowance(hints_left=child.hints_left, paid=child.has_paid_for(asker.turn))


def peek(children: Children, at: HintRequest) -> Peek:
    rules, child = rules_of(at), _allowed(children, at)
    with impossible_tiles_named(tile_names):
        if not _hint(at, rules):
            return Peek(instead=_instead(at, rules))
    is_untouched = at.before in (None, at.table)
    found = wiggle(child, at.table, at.rack, rules, opened=at.opened) if is_untouched else None
    return Peek(instead=None, nudge=found)


def wiggle(
    child: Child | None, table: Table, rack: Tiles, rules: Rules, *, opened: bool
) -> Wiggle | None:
    """Only a little one is nudged."""
    found = (
        nudge(table, rack, rules, child.needs, opened=opened) if child and child.little else None
    )
    return (
        Wiggle(seconds=found.seconds, tiles=found.tiles, look_at=found.look_at) if found else None
    )


def give(children: Children, at: HintRequest) -> Hinted:
    rules, child = rules_of(at), _allowed(children, at)
    with impossible_tiles_named(tile_names):
        simplest = _hint(at, rules)
        best = simplest and _hint(at, rules, best=True)
    if child and simplest:
        child = children.spend_hint(child.id, at.turn)
    is_better = simplest and best and len(best.move.play) > len(simplest.move.play)
    instead = None if simplest else _instead(at, rules)
    return Hinted(
        simplest=_move(simplest) if simplest else None,
        best=_move(best) if best and is_better else None,
        instead=instead.message if instead and instead.action != "draw" else "",
        hints_left=child.hints_left if child else None,
    )


def _allowed(children: Children, asker: Asker) -> Child | None:
    child = _asker(children, asker)
    if child and not child.has_paid_for(asker.turn):
        refuse_without_hints(child)
    return child


def _asker(children: Children, asker: Asker) -> Child | None:
    """A child who was removed in the middle of a game plays on as a guest."""
    if asker.child is not None:
        return next((child for child in children.all() if child.id == asker.child), None)
    return children.called(asker.player) if asker.player else None


def _hint(at: HintRequest, rules: Rules, *, best: bool = False) -> Hint | None:
    if at.before in (None, at.table):
        return hint(at.table, at.rack, rules, opened=at.opened, best=best)
    return hint_in_mid_turn(at.before or (), at.table, at.rack, rules, opened=at.opened, best=best)


def _instead(at: HintRequest, rules: Rules) -> Instead:
    if at.before not in (None, at.table):
        reason = judge_turn(at.before or (), at.table, rules, opened=at.opened).reason
        if reason is None:
            return Instead(
                action="end", message=_("No more tiles fit. Your move is good as it is!")
            )
        if reason is not Reason.NOTHING_PLAYED:
            message = _("No tile makes this right. Put the table back first.")
            return Instead(action="undo", message=message)
    if at.pile == 0:
        return Instead(action="pass", message=_("No tile fits. You may pass."))
    return Instead(action="draw", message=_("No tile fits. Draw a tile."))


def _move(found: Hint) -> HintedMove:
    return HintedMove(
        tile=found.tile,
        look_at=found.look_at,
        partners=found.partners,
        steps=move_steps(found.steps),
        play=format_tiles(found.move.play),
        table=format_table(found.move.table),
    )
