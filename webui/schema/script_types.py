"""The models as TypeScript declarations, which scripts name in JSDoc as `Api.Reading`."""

import json
import pkgutil
from dataclasses import MISSING, fields
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from engine import Place, Tile
from webui.schema.model import Model, Parsed

FOLDER = Path(__file__).with_name("types")

_HEAD = "// Written by `python -m webui.schema`. Change the models, not this file.\n\n"
_PLAIN: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    Tile: "string",
    Place: "[number, number]",
}


def declarations() -> dict[Path, str]:
    """A file for each module that has models, and one for the enums that they use."""
    named: dict[str, type] = {}
    files = {}
    for found in pkgutil.iter_modules([str(FOLDER.parent)]):
        if found.name != "__main__":
            module = import_module(f"{__package__}.{found.name}")
            own = [one for one in vars(module).values() if _is_model_of(module.__name__, one)]
            files[found.name] = [_interface(model, named) for model in own]
    enums = [kind for _name, kind in sorted(named.items()) if issubclass(kind, Enum)]
    files["enums"] = [f"  type {kind.__name__} = {_one_of(kind)};\n" for kind in enums]
    return {
        FOLDER / f"{name}.d.ts": f"{_HEAD}declare namespace Api {{\n" + "\n".join(parts) + "}\n"
        for name, parts in files.items()
        if parts
    }


def _is_model_of(module: str, value: object) -> bool:
    return isinstance(value, type) and Model in value.__mro__[1:] and value.__module__ == module


def _interface(model: Any, named: dict[str, type]) -> str:
    hints = get_type_hints(model, include_extras=True)
    lines = (
        f"    {field.name.removesuffix('_')}{'' if field.default is MISSING else '?'}: "
        f"{_type(hints[field.name], named)};\n"
        for field in fields(model)
    )
    return f"  interface {_type(model, named)} {{\n{''.join(lines)}  }}\n"


def _type(kind: Any, named: dict[str, type]) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        wires = [
            one.wire for one in arguments if isinstance(one, Parsed) and one.wire is not object
        ]
        return _type((wires or arguments)[0], named)
    if origin is Literal:
        return _one_of(arguments)
    parts = [_type(part, named) for part in arguments if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin is dict:
        return f"Partial<Record<{', '.join(parts)}>>"
    if origin is list or ... in arguments:
        return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if kind in _PLAIN:
        return _PLAIN[kind]
    if not issubclass(kind, Model | Enum):
        raise TypeError(f"{kind} has no form in JSON")
    if named.setdefault(kind.__name__, kind) is not kind:
        raise TypeError(f"{kind} and {named[kind.__name__]} need different names")
    return str(kind.__name__)


def _one_of(values: Any) -> str:
    return " | ".join(json.dumps(getattr(value, "value", value)) for value in values)
