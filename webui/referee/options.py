"""The rules and the learned box that a command or a request names."""

from typing import TYPE_CHECKING

from engine import Rules
from webui.schema.fields import Fields, items, optional
from webui.storage.boxes import shelf
from webui.words.problems import input_errors_worded

if TYPE_CHECKING:
    from vision import LearnedBox


def rules_from(fields: Fields) -> Rules:
    """The rules that `rules`, `house`, `inks` and `tiles` name."""
    tiles = _tiles_name(fields)
    learned_inks = shelf.get().label(tiles).inks if tiles else None
    lone = fields.get("house")
    house = [lone] if isinstance(lone, str) else items(fields, "house", str)
    with input_errors_worded():
        return Rules.preset(
            (optional(fields, "rules", str) or Rules().name).strip().lower(),
            house=[name for text in house for name in text.lower().replace(",", " ").split()],
            inks=(optional(fields, "inks", str) or "").strip() or learned_inks,
        )


def box_from(fields: Fields) -> "LearnedBox | None":
    """The learned box that `tiles` names, for `Reader.read(box=...)`."""
    tiles = _tiles_name(fields)
    return shelf.get().box(tiles) if tiles else None


def _tiles_name(fields: Fields) -> str:
    return (optional(fields, "tiles", str) or "").strip()
