"""Input that cannot be used, worded for the person who gave it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from engine import MAX_TILES, PRESETS, HouseRule, InputError, PositionError, Tiles, format_tiles
from webui.words.i18n import _


class Problem(Exception):
    """Stands in the place of an answer: a route sends it with `status`, a command exits with 2."""

    #: Seconds after which asking again may help, if the problem knows.
    retry_after: int | None = None

    def __init__(self, code: str, message: str, status: int = HTTPStatus.BAD_REQUEST) -> None:
        # File names and JSON can hold half a surrogate pair, which nothing can print.
        self.message = message.encode(errors="replace").decode()
        self.code = code
        self.status = status
        super().__init__(self.message)

    def as_json(self) -> dict[str, object]:
        return {"error": self.code, "message": self.message}


def stale() -> Problem:
    message = _("The game has moved on in the meantime. Look again.")
    return Problem("stale_revision", message, HTTPStatus.CONFLICT)


def unknown_game() -> Problem:
    message = _("There is no such game. It may have been deleted.")
    return Problem("unknown_game", message, HTTPStatus.NOT_FOUND)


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


@contextmanager
def input_errors_worded() -> Iterator[None]:
    """Turn the engine's errors into problems in the user's language."""
    try:
        yield
    except InputError as error:
        raise Problem(error.code, _input_message(error)) from error


def _input_message(error: InputError) -> str:
    word = error.word
    about_a_word = {
        "unknown_word": _("“{word}” is not a tile.", word=word),
        "ambiguous_letter": _(
            "The colour of “{word}” is unclear: R is red, B blue, G green, Y yellow and K black.",
            word=word,
        ),
        "ambiguous_comma": _("The comma after “{word}” could part tiles or sets.", word=word),
        "ambiguous_dash": _(
            "“{word}” could be two tiles, or all those from one to the other.", word=word
        ),
        "ambiguous_bullet": _("The * before each line could be a bullet or a joker."),
        "missing_number": _("“{word}” has no number.", word=word),
        "missing_colour": _("“{word}” has no colour.", word=word),
        "bad_number": _("No tile has the number in “{word}”.", word=word),
    }
    if error.code in about_a_word:
        form = _("Write tiles as R3, B7, G10, Y1, K5 or J, with | between sets.")
        return f"{about_a_word[error.code]} {form}"
    return {
        "too_many_tiles": _(
            "A table holds at most {limit} tiles; this one has {word}.", limit=MAX_TILES, word=word
        ),
        "text_too_long": _("This text is too long for a table: {word} characters.", word=word),
        "unknown_rules": _(
            "No rules are called “{word}”. Use one of: {names}.",
            word=word,
            names=", ".join(PRESETS),
        ),
        "unknown_house_rule": _(
            "No house rule is called “{word}”. Use one of: {names}.",
            word=word,
            names=", ".join(HouseRule),
        ),
        "bad_inks": _(
            "“{word}” is not four different inks out of R, B, G, Y and K. Write them as RBKY.",
            word=word,
        ),
    }.get(error.code, str(error))
