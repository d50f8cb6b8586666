"""From JSON or a form to a model, or to a `Problem` that names the field at fault."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache, partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, TypeVar, cast

from webui.schema.model import Model
from webui.schema.spelling import respelled
from webui.words.i18n import _
from webui.words.problems import Problem

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails, SchemaValidator

#: A JSON object or a form, before it is known to fit a model.
Fields = Mapping[str, object]
M = TypeVar("M", bound=Model)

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


def parse(model: type[M], fields: Fields) -> M:
    """Fields unlike ours are ignored, and null means absent unless the field may be None."""
    from pydantic_core import ValidationError

    try:
        parsed: M = _validator(cast(type, model)).validate_python(respelled(model, fields))
    except ValidationError as error:
        raise _worded(error.errors()[0]) from None
    return parsed


def json_too_large() -> Problem:
    message = _("This JSON is larger than {limit} kB.", limit=MAX_JSON_BYTES >> 10)
    return Problem("too_large", message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def missing(name: str) -> Problem:
    return Problem("missing_field", _("“{name}” is missing.", name=name))


def not_one_of(name: str, choices: Iterable[str]) -> Problem:
    message = _("“{name}” must be one of: {names}.", name=name, names=", ".join(choices))
    return Problem("bad_field", message)


def counted(name: str, most: int, count: int) -> int:
    if not 0 <= count <= most:
        raise Problem("bad_field", _("“{name}” must be from 0 to {n}.", name=name, n=most))
    return count


def among(name: str, allowed: range, number: int) -> int:
    if number not in allowed:
        bounds = {"least": allowed[0], "most": allowed[-1]}
        message = _("“{name}” must be from {least} to {most}.", name=name, **bounds)
        raise Problem("bad_field", message)
    return number


@cache
def _validator(model: type) -> "SchemaValidator":
    from pydantic import TypeAdapter
    from pydantic_core import SchemaValidator

    return SchemaValidator(_for_json(TypeAdapter(model).core_schema))


def _for_json(schema: Any) -> Any:
    """Pydantic's lax mode would take "1" for true, and its strict mode no list for a tuple."""
    from pydantic_core import core_schema

    if isinstance(schema, list):
        return list(map(_for_json, schema))
    if not isinstance(schema, dict):
        return schema
    schema = {key: _for_json(part) for key, part in schema.items()}
    if schema.get("type") in ("str", "int", "float", "bool"):
        return schema | {"strict": True}
    if schema.get("type") == "dataclass-args":
        kinds = {one["name"]: one["schema"] for one in schema["fields"]}
        return core_schema.no_info_before_validator_function(partial(_nulls_mended, kinds), schema)
    return schema


def _nulls_mended(kinds: dict[str, Any], fields: object) -> object:
    if not isinstance(fields, Mapping):
        return fields
    mended = {}
    for name, kind in kinds.items():
        value = fields.get(name)
        if kind["type"] == "default" and name in fields:
            kind = kind["schema"]
        if value is not None or kind["type"] == "nullable":
            mended[name] = value
    return mended


def _worded(error: "ErrorDetails") -> Problem:
    place = error["loc"]
    name = next(part for part in reversed(place) if isinstance(part, str))
    name += "[]" if isinstance(place[-1], int) else ""
    match error["type"]:
        case "missing":
            return missing(name)
        case "enum" | "literal_error" if isinstance(error["input"], str):
            return not_one_of(name, re.findall("'(.*?)'", error["ctx"]["expected"]))
        case "string_type" | "string_unicode" | "enum" | "literal_error":
            message = _("“{name}” must be text.", name=name)
        case "bool_type":
            message = _("“{name}” must be true or false.", name=name)
        case "int_type":
            message = _("“{name}” must be a whole number.", name=name)
        case "list_type" | "tuple_type":
            message = _("“{name}” must be a list.", name=name)
        case "dataclass_type" | "dict_type":
            message = _("“{name}” must be an object.", name=name)
        case _:
            message = _("“{name}” cannot have this value.", name=name)
    return Problem("bad_field", message)
