"""What a player can be shown as. Each part has a symbol in `game/icons.svg`."""

from collections.abc import Collection

ANIMALS = (
    "fox",
    "frog",
    "owl",
    "pig",
    "cat",
    "bear",
    "rabbit",
    "panda",
    "mouse",
    "lion",
    "penguin",
    "monkey",
)
WORN = ("crown", "hat", "bow", "flower")
#: One for each child that there is room for.
PICTURES = (*ANIMALS, *(f"{animal}-{worn}" for worn in WORN for animal in ANIMALS))


def first_free(taken: Collection[str]) -> str:
    return next((picture for picture in PICTURES if picture not in taken), PICTURES[0])
