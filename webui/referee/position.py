"""A table and a rack, as a command, a batch line or a request gives them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine import PositionError, Rules, Table, Tiles, format_tiles, parse_tiles
from webui.referee.options import rules_from
from webui.schema.fields import Fields, optional, required, table_from
from webui.words.i18n import _
from webui.words.problems import Problem, input_errors_worded


@dataclass(frozen=True, slots=True)
class Position:
    table: Table
    rack: Tiles
    rules: Rules
    opened: bool


def position_from(fields: Fields) -> Position:
    rules, table = rules_from(fields), table_from(fields)
    with input_errors_worded():
        rack = parse_tiles(required(fields, "rack", str))
    return Position(table, rack, rules, optional(fields, "opened", bool) is not False)


@contextmanager
def impossible_tiles_named(name: Callable[[Tiles], str] = format_tiles) -> Iterator[None]:
    """Turn a position that cannot occur into a problem that names the tiles at fault."""
    try:
        yield
    except PositionError as error:
        tiles = name(error.tiles)
        message = {
            "not_in_box": _("Not in our box: {tiles}. Is the right box chosen?", tiles=tiles),
            "too_many_copies": _("I see {tiles} more often than our box allows.", tiles=tiles),
            "invalid_table": _("This is not a set yet: {tiles}. Mend it first.", tiles=tiles),
        }[error.code]
        raise Problem(error.code, message) from error
