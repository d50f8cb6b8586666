"""Tables as text: written one way, and read in the ways that people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from engine._rules.errors import ParseError
from engine._rules.rules import SMALLEST_SET
from engine._rules.tiles import JOKER, Ink, Table, Tile, Tiles, tiles_on

MAX_TILES = 300
MAX_CHARACTERS = 64 * 1024
_QUOTED_CHARACTERS = 40  # enough to recognise a word, and no flood in a message

_INK_WORDS = {
    Ink.RED: "r red rojo roja rood rode",
    Ink.BLUE: "b blue azul blauw blauwe",
    Ink.GREEN: "g green verde groen groene",
    Ink.YELLOW: "y yellow orange amarillo amarilla naranja geel gele oranje",
    Ink.BLACK: "k black negro negra zwart zwarte",
}
_INKS = {word: ink for ink, words in _INK_WORDS.items() for word in words.split()}
_JOKERS = {"j", "joker", "comodin", "*"}
# Initials of colours in Spanish and Dutch, and O, which looks like a zero.
_FOREIGN_LETTERS = set("avnzo")

_BETWEEN_SETS = re.compile(r"[|;/\n\r\u2028\u2029]")
_PART = re.compile(r"[a-z]+|[0-9]+|[^-]")

_FORM = "Write tiles as R3, B7, G10, Y1, K5 or J, with | between sets."
_MESSAGES = {
    "unknown_word": "{word!r} is not a tile. " + _FORM,
    "ambiguous_letter": "The colour of {word!r} is unclear: the letters are R for red, B for blue, "
    "G for green, Y for yellow or orange and K for black, as in B7.",
    "ambiguous_comma": "The comma after {word!r} could part tiles or sets. " + _FORM,
    "missing_number": "{word!r} has no number. " + _FORM,
    "missing_colour": "{word!r} has no colour. " + _FORM,
    "bad_number": "No tile has the number in {word!r}. " + _FORM,
    "too_many_tiles": f"A table holds at most {MAX_TILES} tiles; this one has {{word}}.",
    "text_too_long": f"A table is at most {MAX_CHARACTERS} characters; this one has {{word}}.",
    "not_text": "A table is text, not {word}. " + _FORM,
}


def format_tiles(tiles: Iterable[Tile]) -> str:
    """`R3 J R5`."""
    return " ".join(map(str, tiles))


def format_table(table: Iterable[Iterable[Tile]]) -> str:
    """`R3 R4 R5 | B7 G7 J`; an empty table is the empty string."""
    return " | ".join(map(format_tiles, table))


def parse_tiles(text: str) -> Tiles:
    """A rack or one set: like `parse_table`, but it does not matter what parts the tiles."""
    return tiles_on(parse_table(text.replace(",", " ") if isinstance(text, str) else text))


def parse_table(text: str) -> Table:
    """Read a table such as `R3 R4 R5 | B7 G7 J`, or raise `ParseError`.

    Case and accents do not matter. A tile is `R3`, `3R` or `red 3` in English, Spanish or Dutch;
    a joker is `J`, `joker`, `comodín` or `*`. Sets are parted by `|`, `;`, `/` or a line break.
    Commas part tiles (`R3, R4, R5`) or whole sets (`R3 R4 R5, B7 G7 J`). Whether the box holds
    the tiles is for a verdict to say.
    """
    if not isinstance(text, str):
        raise _error("not_text", type(text).__name__)
    if len(text) > MAX_CHARACTERS:
        raise _error("text_too_long", str(len(text)))
    lines = _BETWEEN_SETS.split(text.replace("\ufeff", " "))
    table = tuple(tiles for line in lines if line.strip() for tiles in _sets(line))
    if (count := sum(map(len, table))) > MAX_TILES:
        raise _error("too_many_tiles", str(count))
    return table


def _sets(line: str) -> list[Tiles]:
    """The sets in a line: one, unless its commas stand between whole sets."""
    clauses = [words for clause in line.split(",") if (words := clause.split())]
    parts = [tuple(_tiles(words)) for words in clauses]
    if len(parts) <= 1:
        return parts
    has_lone_tile = min(map(len, parts)) == 1
    has_whole_set = max(map(len, parts)) >= SMALLEST_SET
    if has_lone_tile == has_whole_set:
        raise _error("ambiguous_comma", clauses[0][-1])
    return parts if has_whole_set else [tiles_on(tuple(parts))]


def _tiles(words: list[str]) -> Iterator[Tile]:
    """Pair each ink with its number, within a word (`R3`) or across two (`red 3`)."""
    half: Ink | int | None = None
    half_word = ""
    for word in words:
        parts = [_meaning(part, word) for part in _PART.findall(_plain(word))]
        if half is not None and len(parts) > 1:
            raise _half_a_tile(half, half_word)
        for part in parts:
            if half is None and isinstance(part, Tile):
                yield part
            elif half is None and not isinstance(part, Tile):
                half, half_word = part, word
            elif isinstance(half, Ink) and isinstance(part, int):
                yield Tile(half, part)
                half = None
            elif isinstance(half, int) and isinstance(part, Ink):
                yield Tile(part, half)
                half = None
            else:
                raise _half_a_tile(half, half_word)
        if not parts:
            raise _error("unknown_word", word)
        if half is not None and len(parts) > 1:
            raise _half_a_tile(half, half_word)
    if half is not None:
        raise _half_a_tile(half, half_word)


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _meaning(part: str, word: str) -> Tile | Ink | int:
    if part in _JOKERS:
        return JOKER
    if part in _INKS:
        return _INKS[part]
    if part.isascii() and part.isdigit():
        if len(part) > 2 or int(part) == 0:
            raise _error("bad_number", word)
        return int(part)
    raise _error("ambiguous_letter" if part in _FOREIGN_LETTERS else "unknown_word", word)


def _half_a_tile(half: Ink | int | None, word: str) -> ParseError:
    return _error("missing_number" if isinstance(half, Ink) else "missing_colour", word)


def _error(code: str, word: str) -> ParseError:
    if len(word) > _QUOTED_CHARACTERS:
        word = word[:_QUOTED_CHARACTERS] + "…"
    # Half a surrogate pair, which JSON can carry, could not be printed or sent back.
    word = word.encode(errors="replace").decode()
    return ParseError(code, word, _MESSAGES[code].format(word=word))
