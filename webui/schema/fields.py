"""Reads the named values of a game's requests."""

from typing import TypeVar

from engine import Table, Tile, parse_table
from webui.schema.parsing import Fields as Fields
from webui.schema.parsing import parse_fields as parse_fields
from webui.words.i18n import _
from webui.words.problems import Problem, input_errors_worded

T = TypeVar("T", str, bool, int, list[object], dict[str, object])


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
