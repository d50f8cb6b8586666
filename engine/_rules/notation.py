"""Tables as text: written one way, and read in the ways that people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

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

_BETWEEN_SETS = re.compile(r"[|;/]")
_BETWEEN_LINES = re.compile(r"[\n\r\u2028\u2029]")
_BULLET = re.compile(r"\A\s*(?:[-+•◦▪·‣✓✗\u2013\u2014]|[0-9]{1,2}[.)])\s")
#: A tile as `rummy check` prints it, with the mark of a fault or a doubt.
_PRINTED_TILE = re.compile(r"\[([RBGYK][0-9]+|J)[!?]?\]", re.IGNORECASE)
#: No box holds four jokers, so these stars are Markdown.
_BOLD = re.compile(r"\*\*(\w[^*\n]*)\*\*")
_FULL_STOP = re.compile(r"(?<![.\s])\.(?=[\s|;/]|\Z)")
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_PART = re.compile(r"[a-z]+|[0-9]+|[^-]")
_DASHED = re.compile(r"[0-9][a-z]*-+[a-z]*[0-9]")

_FORM = "Write tiles as R3, B7, G10, Y1, K5 or J, with | between sets."
_MESSAGES = {
    "unknown_word": "{word!r} is not a tile. " + _FORM,
    "ambiguous_letter": "The colour of {word!r} is unclear: the letters are R for red, B for blue, "
    "G for green, Y for yellow or orange and K for black, as in B7.",
    "ambiguous_comma": "The comma after {word!r} could part tiles or sets. " + _FORM,
    "ambiguous_dash": "{word!r} could be two tiles, or all those from one to the other. " + _FORM,
    "ambiguous_bullet": "The {word!r} before each line could be a bullet or a joker. " + _FORM,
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
    return tiles_on(_table(line.replace(",", " ") for line in _lines(text)))


def parse_table(text: str) -> Table:
    """Read a table such as `R3 R4 R5 | B7 G7 J`, or raise `ParseError`.

    Case and accents do not matter. A tile is `R3`, `3R` or `red 3` in English, Spanish or Dutch;
    a joker is `J`, `joker`, `comodín` or `*`. Sets are parted by `|`, `;`, `/` or a line break.
    Commas and full stops part tiles (`R3, R4, R5`) or whole sets (`R3 R4 R5, B7 G7 J`). A set may
    name its ink or its number once (`red 3 4 5`, `7 red blue green`). Whether the box holds the
    tiles is for a verdict to say.
    """
    return _table(_lines(text))


def _lines(text: str) -> list[str]:
    """What stands between the signs that always part sets, without bullets and brackets."""
    if not isinstance(text, str):
        raise _error("not_text", type(text).__name__)
    if len(text) > MAX_CHARACTERS:
        raise _error("text_too_long", str(len(text)))
    text = _PRINTED_TILE.sub(r" \1", _BOLD.sub(r"\1", text).replace("\ufeff", " "))
    lines = [line for line in _BETWEEN_LINES.split(text) if line.strip()]
    if len(lines) > 1 and all(line.split()[0] == "*" for line in lines):
        raise _error("ambiguous_bullet", "*")
    plain = (_FULL_STOP.sub(",", _BULLET.sub("", line)) for line in lines)
    return [part for line in plain for part in _BETWEEN_SETS.split(line)]


def _table(lines: Iterable[str]) -> Table:
    table = tuple(tiles for line in lines for tiles in _sets(line))
    if (count := sum(map(len, table))) > MAX_TILES:
        raise _error("too_many_tiles", str(count))
    return table


def _sets(line: str) -> list[Tiles]:
    """The sets in a line: one, unless its commas stand between whole sets."""
    clauses = [words for clause in line.split(",") if (words := clause.split())]
    if all(len(words) == 1 for words in clauses[1:]) and (shared := _sharing(chain(*clauses))):
        return [shared]
    parts = [_sharing(words) or tuple(_tiles(words)) for words in clauses]
    if len(parts) <= 1:
        return parts
    has_lone_tile = min(map(len, parts)) == 1
    has_whole_set = max(map(len, parts)) >= SMALLEST_SET
    if has_lone_tile == has_whole_set:
        raise _error("ambiguous_comma", clauses[0][-1])
    return parts if has_whole_set else [tiles_on(tuple(parts))]


def _sharing(words: Iterable[str]) -> Tiles:
    """A set that names its one ink or its one number before or after the rest; else nothing."""
    parts = [part for word in words for part in _parts(word)]
    inks = [part for part in parts if isinstance(part, Ink)]
    numbers = [part for part in parts if isinstance(part, int)]
    halves = [part for part in parts if not isinstance(part, Tile)]
    if len(inks) == 1 < len(numbers) and inks[0] in (halves[0], halves[-1]):
        rest = (part for part in parts if not isinstance(part, Ink))
        return tuple(part if isinstance(part, Tile) else Tile(inks[0], part) for part in rest)
    if len(numbers) == 1 < len(inks) and numbers[0] in (halves[0], halves[-1]):
        others = (part for part in parts if not isinstance(part, int))
        return tuple(part if isinstance(part, Tile) else Tile(part, numbers[0]) for part in others)
    return ()


def _tiles(words: list[str]) -> Iterator[Tile]:
    """Pair each ink with its number, within a word (`R3`) or across two (`red 3`)."""
    half: Ink | int | None = None
    half_word = ""
    for word in words:
        parts = _parts(word)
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
        if half is not None and len(parts) > 1:
            raise _half_a_tile(half, half_word)
    if half is not None:
        raise _half_a_tile(half, half_word)


@lru_cache(maxsize=1024)  # a batch repeats the same few words
def _parts(word: str) -> tuple[Tile | Ink | int, ...]:
    plain = _DASH.sub("-", _plain(word))
    parts = [_meaning(part, word) for part in _PART.findall(plain)]
    if not parts:
        raise _error("unknown_word", word)
    numbers = [part for part in parts if isinstance(part, int)]
    inks = {part for part in parts if isinstance(part, Ink)}
    two_of_one_ink = len(numbers) == 2 and len(inks) <= 1 and JOKER not in parts
    if two_of_one_ink and _DASHED.search(plain) and abs(numbers[0] - numbers[1]) > 1:
        raise _error("ambiguous_dash", word)
    return tuple(parts)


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
