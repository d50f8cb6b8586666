"""Learns a box from a photo, and says how that went."""

from dataclasses import asdict, replace

from engine import Tile
from vision import LearnedBox, LearnError, Learning, Photo, Reader
from webui.schema.boxes import Learned
from webui.storage.boxes import new_name, shelf
from webui.words.i18n import _, ngettext
from webui.words.problems import Problem
from webui.words.sentences import tile_names


def learn_and_store(reader: Reader, photo: Photo, name: str) -> Learned:
    """Store what could be learned under `name`, and lose no tile or correction that had it."""
    name = new_name(name)
    try:
        learning = reader.learn(photo)
    except LearnError as error:
        seen = ngettext("I see {n} full row of tiles.", "I see {n} full rows of tiles.", error.rows)
        how = _("Lay out one row for each of the four colours, and the jokers below.")
        if error.alike:
            how = _(
                "I cannot tell these tiles apart. Give each row its own colour, count up from 1, "
                "and take the photo closer."
            )
        raise Problem("not_laid_out", f"{seen} {how}") from error
    boxes, box, kept, set_aside = shelf.get(), learning.box, False, None
    with boxes.replacing(name) as old:
        if old and _tiles(old) <= _tiles(box):
            box = replace(box, corrections=old.corrections, backs=box.backs or old.backs)
        elif old and (learning.missing or learning.misplaced):
            box, kept = old, True
        elif old:
            set_aside = boxes.store(boxes.free_name(name), old).name
        label = boxes.label(name) if kept else boxes.store(name, box)
    return Learned(
        **asdict(label),
        learned=len(box.examples),
        missing=learning.missing,
        misplaced=learning.misplaced,
        message=_message(learning, kept, set_aside),
        kept=kept,
        set_aside=set_aside,
    )


def _tiles(box: LearnedBox) -> set[Tile]:
    return {example.tile for example in box.examples}


def _message(learning: Learning, kept: bool, set_aside: str | None) -> str:
    n = len(learning.box.examples)
    parts = [ngettext("I learned {n} tile.", "I learned {n} tiles.", n)]
    if kept:
        parts = [_("This photo lacks tiles that I know, so I keep what I had learned.")]
    if set_aside:
        parts.append(_("The other tiles of this name are now called “{name}”.", name=set_aside))
    if learning.missing:
        parts.append(_("I did not find: {tiles}.", tiles=tile_names(learning.missing)))
    if learning.misplaced:
        names = tile_names(learning.misplaced)
        parts.append(_("Another tile lies in the place of: {tiles}.", tiles=names))
    return " ".join(parts)
