"""Field names as people type them. One that was meant as ours must not be silently ignored."""

import re
from collections.abc import Collection, Mapping
from dataclasses import fields
from difflib import SequenceMatcher
from typing import Any

from webui.schema.model import Model
from webui.words.i18n import _
from webui.words.problems import Problem

#: Words that leave a name about the same thing, as in `not_opened`.
_FILLERS = {"not", "has", "is", "was", "already", "the"}
#: Letters. One wrong letter in a shorter name makes another word: `tiles`, `times`, `files`.
_LONG_NAME = 6
#: How alike a typing slip leaves a long name: `befor`, `open`.
_ALIKE = 0.8


def respelled(model: type[Model], given: Mapping[str, object]) -> dict[str, object]:
    """Heed a name that differs only in capitals or spaces, and refuse one that comes close."""
    names = _names(model)
    mended = {name: value for name, value in given.items() if name in names}
    for typed in sorted(given.keys() - names):
        words = re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", typed).lower())
        value, plain = given[typed], "_".join(words)
        if plain in names and mended.setdefault(plain, value) != value:
            raise Problem("bad_field", _("“{name}” is given twice.", name=plain))
        meant = [name for name in names - given.keys() if _resembles(words, name, names)]
        if meant and plain not in _names_from(Model):
            message = _(
                "There is no field “{name}”. Do you mean “{ours}”?", name=typed, ours=min(meant)
            )
            raise Problem("bad_field", message)
    return mended


def _resembles(words: list[str], name: str, names: Collection[str]) -> bool:
    if len(words) != 1:
        return name in words and all(word in _FILLERS or word in names for word in words)
    [word] = words
    if len(name) >= _LONG_NAME:
        return len(word) < 2 * len(name) and SequenceMatcher(None, word, name).ratio() >= _ALIKE
    swapped = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1))
    return word.removesuffix("s") == name.removesuffix("s") or word in swapped


def _names(model: Any) -> set[str]:
    return {field.name for field in fields(model)}


def _names_from(base: type[Model]) -> set[str]:
    """Another request's field, sent along with the rest, is no slip."""
    return {name for model in base.__subclasses__() for name in _names(model) | _names_from(model)}
