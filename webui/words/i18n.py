"""Sentences in the user's language.

The English sentence is the key. Translations are read from every `locale/LANGUAGE.po` under
`webui`, so each feature keeps its own and nothing needs compiling.
"""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from pathlib import Path

#: Each language by its own name. All three use the singular for 1 alone.
LANGUAGES = {"en": "English", "es": "Español", "nl": "Nederlands"}

#: The language of the request or the command that is being answered.
language: ContextVar[str] = ContextVar("language", default="en")


def _(english: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{placeholders}`."""
    return catalogue(language.get()).get(english, english).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `_`, for a sentence that counts `{n}` things."""
    english = one if n == 1 else many
    return _(english, n=n, **values)


def listed(words: Iterable[object]) -> str:
    """`a, b and c`."""
    *rest, last = map(str, words)
    return _("{some} and {last}", some=", ".join(rest), last=last) if rest else last


@cache
def catalogue(code: str) -> dict[str, str]:
    """Every translation into one language."""
    return {
        english: translated
        for path in catalogue_files(code)
        for english, translated in read_catalogue(path)
        if translated
    }


def catalogue_files(code: str) -> list[Path]:
    package = Path(__file__).parents[1]
    return sorted(
        [*package.glob(f"*/locale/{code}.po"), *package.glob(f"features/*/locale/{code}.po")]
    )


def read_catalogue(path: Path) -> Iterator[tuple[str, str]]:
    """Pairs of an English sentence and its translation; a plural gives two."""
    from babel.messages.pofile import read_po  # slow to load, and English needs no catalogue

    with path.open("rb") as file:
        messages = read_po(file, abort_invalid=True)
    for message in messages:
        if not isinstance(message.id, str):
            yield from zip(message.id, message.string or (), strict=True)
        elif message.id:
            yield message.id, str(message.string)
