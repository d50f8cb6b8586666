"""Learns a box from a photo, and says how that went."""

from dataclasses import asdict

from vision import LearnError, Learning, Photo, Reader
from webui.schema.boxes import Learned
from webui.storage.boxes import new_name, shelf
from webui.words.i18n import _, ngettext
from webui.words.problems import Problem
from webui.words.sentences import tile_names


def learn_and_store(reader: Reader, photo: Photo, name: str) -> Learned:
    """Store what could be learned under `name`, in place of any box that had it."""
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
    return Learned(
        **asdict(shelf.get().store(name, learning.box)),
        learned=len(learning.box.examples),
        missing=learning.missing,
        misplaced=learning.misplaced,
        message=_message(learning),
    )


def _message(learning: Learning) -> str:
    n = len(learning.box.examples)
    parts = [ngettext("I learned {n} tile.", "I learned {n} tiles.", n)]
    if learning.missing:
        parts.append(_("I did not find: {tiles}.", tiles=tile_names(learning.missing)))
    if learning.misplaced:
        names = tile_names(learning.misplaced)
        parts.append(_("Another tile lies in the place of: {tiles}.", tiles=names))
    return " ".join(parts)
