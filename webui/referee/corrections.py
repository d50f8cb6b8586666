"""Judges a reading that someone has corrected, and in which some doubts may remain."""

from engine import format_table
from webui.referee.verdicts import Json, check
from webui.schema.fields import Fields, items, optional, tile_from
from webui.words.i18n import _
from webui.words.problems import Problem


def check_sets(fields: Fields) -> Json:
    """Like `check`, with `sets` in the form of a reading's in place of `table`."""
    if fields.get("table") is not None:
        raise Problem("bad_field", _("Give “table” or “sets”, not both."))
    table, unsure = [], []
    for index, row in enumerate(items(fields, "sets", dict)):
        tiles = items(row, "tiles", dict)
        if not tiles:
            raise Problem("missing_field", _("“{name}” is missing.", name="tiles"))
        table.append([tile_from(tile) for tile in tiles])
        sure = [optional(tile, "sure", bool) for tile in tiles]
        if optional(row, "doubt", str) or False in sure:
            unsure.append(index)
    return check({**fields, "table": format_table(table)}, unsure)
