"""The rules and the learned box that a command or a request names."""

from typing import TYPE_CHECKING

from engine import Rules
from webui.schema.tables import Options
from webui.storage.boxes import shelf
from webui.words.problems import input_errors_worded

if TYPE_CHECKING:
    from vision import LearnedBox


def rules_of(options: Options) -> Rules:
    tiles = options.tiles.strip()
    learned_inks = shelf.get().label(tiles).inks if tiles else None
    house = [name for text in options.house for name in text.lower().replace(",", " ").split()]
    with input_errors_worded():
        return Rules.preset(
            (options.rules or Rules().name).strip().lower(),
            house=house,
            inks=options.inks.strip() or learned_inks,
        )


def box_of(options: Options) -> "LearnedBox | None":
    """The learned box that `tiles` names, for `Reader.read(box=...)`."""
    tiles = options.tiles.strip()
    return shelf.get().box(tiles) if tiles else None
