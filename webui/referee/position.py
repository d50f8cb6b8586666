"""Words a table and a rack that cannot occur."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine import PositionError, Tiles, format_tiles
from webui.words.i18n import _
from webui.words.problems import Problem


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
