"""What every request and answer is made of.

A model is a frozen dataclass. Only `parsing.parse` loads pydantic, which takes as long as all the
rest of `rummy check`: a command whose arguments click has typed builds its model directly.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, Self, dataclass_transform

from engine import Tile


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Model:
    """In JSON, a field with a default may be absent, and an answer leaves it out while it has it.

    A request may also leave out what may be None. A name that ends in `_`, such as `from_`, is
    written without it.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @classmethod
    def of(cls, base: "Model", **more: object) -> Self:
        """This model from one that it extends."""
        return cls(**vars(base) | more)


@dataclass(frozen=True)
class Parsed:
    """For `Annotated`: the value comes as a `wire`, which `convert` takes or refuses."""

    wire: Any
    convert: Callable[[Any], object]

    def __get_pydantic_core_schema__(self, _source: object, handler: Any) -> object:
        from pydantic_core import core_schema

        wire = handler.generate_schema(self.wire)
        return core_schema.no_info_after_validator_function(self.convert, wire)


def json_value(value: object) -> object:
    """For `json.dumps(default=...)`."""
    if isinstance(value, Tile):
        return str(value)
    if not isinstance(value, Model):
        raise TypeError(f"{type(value).__name__} has no form in JSON")
    given = vars(value)
    model: type = type(value)
    return {key: given[name] for name, key, default in _keys(model) if given[name] != default}


@cache
def _keys(model: Any) -> list[tuple[str, str, object]]:
    return [(field.name, field.name.removesuffix("_"), field.default) for field in fields(model)]
