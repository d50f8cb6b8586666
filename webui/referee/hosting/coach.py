"""Whether the camera is well placed, and what to move if it is not."""

import math
from collections import deque
from statistics import median

from vision import Advice, Layout
from webui.schema.live import Check
from webui.words.i18n import _

#: Pixels along a back's shorter side, below which its face would be hard to read.
SMALLEST_BACK = 24
#: Backs in view from which there is a pile.
A_PILE = 3
#: Seconds between frames beyond which a quick reach falls between them.
SLOW = 0.3
#: Frames by which the pace is first called good, and those by which it is judged.
FIRST_FRAMES, FRAMES = 5, 40


class Pace:
    """How soon frames follow each other while the camera sends them as fast as it can."""

    def __init__(self) -> None:
        self._gaps: deque[float] = deque(maxlen=FRAMES)
        self._hurried_at: float | None = None

    def note(self, seconds: float, *, moving: bool) -> None:
        if self._hurried_at is not None:
            self._gaps.append(seconds - self._hurried_at)
        self._hurried_at = seconds if moving else None

    @property
    def is_fast(self) -> bool | None:
        """None until that is known. A short stall is not slowness."""
        gaps = list(self._gaps)
        if len(gaps) >= FIRST_FRAMES and median(gaps) <= SLOW:
            return True
        return False if len(gaps) == FRAMES else None


def tip(advice: Advice) -> str:
    return {
        Advice.CLOSER: _("Move the camera closer."),
        Advice.HIGHER: _("Stand the camera higher, so that it looks down."),
        Advice.GLARE: _("A lamp is dazzling me. Move the lamp or the camera a little."),
        Advice.NEW_BOX: _("These tiles are new to me. Choose “Learn my tiles”."),
        Advice.MORE_LIGHT: _("More light would help."),
        Advice.NO_COLOUR: _("This camera shows no colours."),
    }[advice]


def checks(layout: Layout | None, advice: tuple[Advice, ...], pace: Pace) -> tuple[Check, ...]:
    """`layout` is the table as it was last seen."""

    def cure(*faults: Advice) -> str:
        return next((tip(one) for one in faults if one in advice), "")

    backs = layout.backs if layout else ()
    sides = [min(math.dist(one[0], one[1]), math.dist(one[1], one[2])) for one in backs]
    if len(sides) >= A_PILE and median(sides) < SMALLEST_BACK:
        advice = (*advice, Advice.CLOSER)
    has_tiles = bool(layout and (layout.sets or backs))
    no_pile = _("Move the pile into the picture.") if layout and len(backs) < A_PILE else ""
    too_slow = _("This computer is too slow. Close other programs.") * (pace.is_fast is False)
    rows = (
        ("size", _("Tiles big enough"), has_tiles, cure(Advice.CLOSER, Advice.HIGHER)),
        ("light", _("Enough light"), layout, cure(Advice.MORE_LIGHT, Advice.NO_COLOUR)),
        ("glare", _("No glare"), has_tiles, cure(Advice.GLARE)),
        ("pile", _("The pile in view"), layout, no_pile),
        ("fast", _("Fast enough"), pace.is_fast, too_slow),
    )
    return tuple(
        Check(name=name, good=False if fault else True if known else None, message=fault or label)
        for name, label, known, fault in rows
    )
