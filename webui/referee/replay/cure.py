"""The next step in putting a wrong move back, as places in the live picture."""

import math
from collections import Counter
from statistics import fmean

from engine import Status, Table
from engine.play.game import Game
from engine.play.story import Step, put_back
from vision import Layout
from webui.schema.live import Cure
from webui.schema.tables import Corners, Point
from webui.schema.turns import Side
from webui.storage.games.records import SeenTable
from webui.words.games import step_sentence


def next_step(
    game: Game, good: Side, wrong: Table, layout: Layout, size: tuple[int, int], seat: Point | None
) -> Cure | None:
    """From the table as it lies towards the `game`'s, which `good` shows, until the move is good.

    Tiles that were laid after the `wrong` table stay. `seat` is where its maker sits, in
    diagonals from the picture's middle.
    """
    before, lying = game.table, SeenTable(layout).table
    theirs = Counter(t for row in wrong for t in row) - Counter(t for row in before for t in row)
    steps = [one for one in put_back(before, lying) if one.target or one.tile in theirs]
    if not steps or _is_good(game, lying):
        return None
    step = next((one for one in steps if _is_good(game, _without(lying, one))), steps[0])
    # A step's own places count on the steps before it having been made.
    row = layout.sets[step.source.set].tiles if step.source else ()
    outline = next((seen.outline for seen in row if seen.tile == step.tile), None)
    source = _middle(outline) if outline else None
    target = _place_for(step, layout, good) if step.target else None
    if (anchor := source or target) is None:
        return None
    rack = _on_the_rim(seat, anchor, size)
    widths = [math.dist(*s.outline[:2]) for one in layout.sets for s in one.tiles if s.outline]
    return Cure(
        tile=step.tile,
        from_=source or rack,
        to=target or rack,
        radius=round(fmean(widths or [max(size) / 32])),
        message=step_sentence(step),
        left=len(steps),
    )


def _is_good(game: Game, table: Table) -> bool:
    return game.play(table).verdict.status is Status.VALID


def _without(table: Table, step: Step) -> Table:
    """With only this tile back on the rack."""
    rows = [list(row) for row in table]
    if step.source and not step.target:
        rows[step.source.set].remove(step.tile)
    return tuple(tuple(row) for row in rows if row)


def _middle(outline: Corners) -> Point:
    return round(fmean(x for x, _y in outline)), round(fmean(y for _x, y in outline))


def _place_for(step: Step, layout: Layout, good: Side) -> Point | None:
    """Beside its neighbour as that lies now, or else where it lay."""
    assert step.target
    index, at = step.target
    row = layout.sets[index].tiles if index < len(layout.sets) else ()
    if row and (outline := row[min(max(at - 1, 0), len(row) - 1)].outline):
        (x, y), side = _middle(outline), 1 if at else -1
        across = [b - a for a, b in zip(*outline[:2], strict=True)]
        return round(x + side * across[0]), round(y + side * across[1])
    lay = (one.outline for row in good.sets for one in row.tiles if one.tile == step.tile)
    return next((_middle(outline) for outline in lay if outline), None)


def _on_the_rim(seat: Point | None, near: Point, size: tuple[int, int]) -> Point:
    width, height = size
    x, y = near[0], float(height)
    if seat:
        diagonal = math.hypot(width, height)
        x, y = width / 2 + seat[0] * diagonal, height / 2 + seat[1] * diagonal
    x, y = min(max(x, 0.1 * width), 0.9 * width), min(max(y, 0.15 * height), 0.85 * height)
    return round(x), round(y)
