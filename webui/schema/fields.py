"""Reads the named values of a command, a batch line or a request. All of them go through here."""

import json
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import TypeVar

from engine import Table, Tile, parse_table
from webui.words.i18n import _
from webui.words.problems import Problem, input_errors_worded

Fields = Mapping[str, object]
T = TypeVar("T", str, bool, int, list[object], dict[str, object])

#: 64 kB, in the larger of its two meanings.
MAX_JSON_BYTES = 64 << 10


def parse_fields(data: bytes) -> Fields:
    """Read one JSON object."""
    if len(data) > MAX_JSON_BYTES:
        raise json_too_large()
    try:
        value = json.loads(data)
    except RecursionError:
        raise Problem("bad_json", _("This JSON is nested too deeply.")) from None
    except ValueError as error:
        # Its own text counts lines, and would call every line of a batch line 1.
        cause = re.sub(r"line \d+ column \d+ ", "", str(error))
        raise Problem("bad_json", _("This is not JSON: {cause}.", cause=cause)) from None
    if not isinstance(value, dict):
        example = '{"table": "R3 R4 R5"}'
        raise Problem("bad_json", _("Give a JSON object, such as {example}.", example=example))
    return value


def json_too_large() -> Problem:
    message = _("This JSON is larger than {limit} kB.", limit=MAX_JSON_BYTES >> 10)
    return Problem("too_large", message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def optional(fields: Fields, name: str, kind: type[T]) -> T | None:
    """A field of exactly this type, or None if it is absent or null."""
    value = fields.get(name)
    return None if value is None else _checked(value, name, kind)


def required(fields: Fields, name: str, kind: type[T]) -> T:
    value = optional(fields, name, kind)
    if value is None:
        raise Problem("missing_field", _("“{name}” is missing.", name=name))
    return value


def items(fields: Fields, name: str, kind: type[T]) -> list[T]:
    """A list whose items are all of this type; empty if the field is absent."""
    return [_checked(item, f"{name}[]", kind) for item in optional(fields, name, list) or []]


def table_from(fields: Fields, name: str = "table") -> Table:
    with input_errors_worded():
        return parse_table(required(fields, name, str))


def tile_from(fields: Fields) -> Tile:
    match table_from(fields, "tile"):
        case [[tile]]:
            return tile
        case _:
            word = required(fields, "tile", str)
            raise Problem("bad_field", _("“{word}” is not a tile.", word=word))


def _checked(value: object, name: str, kind: type[T]) -> T:
    if isinstance(value, kind) and (kind is bool or not isinstance(value, bool)):
        return value
    messages: dict[type, str] = {
        str: _("“{name}” must be text.", name=name),
        bool: _("“{name}” must be true or false.", name=name),
        int: _("“{name}” must be a whole number.", name=name),
        list: _("“{name}” must be a list.", name=name),
        dict: _("“{name}” must be an object.", name=name),
    }
    raise Problem("bad_field", messages[kind])
