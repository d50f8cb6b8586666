"""What the waits between reaches say of draws that nobody saw, at the pace of this table.

Where children keep no steady pace, a long wait says little. A very short one always says much.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import product

from engine.play.following.deeds import Deed

#: Seconds that a reach takes. With the wait before it, that is one beat.
REACH = 1.2
#: The paces that a table may have: seconds for a usual beat, and how that varies, as a logarithm.
BEATS, SPREADS = (2.4, 3.0, 3.8, 5.0, 7.0, 10.0, 15.0), (0.15, 0.3, 0.6)
#: The chance that a child does not wait at all, and by how much such a beat varies.
HASTY, HASTY_SPREAD = 0.15, 0.22
#: The chance that a child stops to think, for how many usual beats, and how that varies.
THINKS, THINKING, THINKING_SPREAD = 0.12, 3.0, 0.7
#: How often a wait holds no unseen reach, one, two and so on.
UNSEEN = (0.88, 0.09, 0.02, 0.005, 0.003, 0.002)
#: The most that one wait may speak for draws, and against them.
MOST, LEAST = 12.0, 0.005
#: The most if the pace cannot be told from it: of more children, one is likelier to be slow.
MOST_UNWATCHED = 2.0
#: Seconds from the first picture that the quickest child takes to begin.
TO_BEGIN = 1.5
#: The chance that the pace changes with a reach.
CHANGES = 0.01
#: Waits that are kept: more than lie between two turns.
WAITS = 12


@dataclass(frozen=True, slots=True)
class _Wait:
    #: When the reach after it was over.
    until: float
    #: For each number of unseen draws, how much likelier they make it than none.
    odds: tuple[float, ...]


class Pace:
    """Show it each deed before that is explained."""

    def __init__(self) -> None:
        self._paces = dict.fromkeys(product(BEATS, SPREADS), 1 / len(BEATS) / len(SPREADS))
        self._waits: deque[_Wait] = deque(maxlen=WAITS)
        #: Since when nobody has been seen to do anything, and whether the table was watched.
        self._free: float | None = None
        self._watched = False

    @property
    def beat(self) -> float:
        """The usual seconds from one reach to the next."""
        return sum(beat * belief for (beat, _spread), belief in self._paces.items())

    def see(self, deed: Deed, *, changes: bool) -> None:
        """`changes` says whether it shows anything new."""
        if self._free is None and not (changes or deed.arms):
            self._free = deed.seconds + TO_BEGIN
        unbroken = not (deed.patchy or deed.turned)
        self._watched &= unbroken
        if deed.reread or not (changes or deed.arms):
            return
        watched = bool(deed.arms) and unbroken
        wait = math.inf if self._free is None else deed.seconds - deed.lasted - self._free
        odds = self._learn(wait) if watched and self._watched else _time_enough(wait)
        self._waits.append(_Wait(deed.seconds, odds))
        self._free, self._watched = max(deed.seconds, self._free or -math.inf), watched

    def interrupt(self) -> None:
        """People have stopped to tap, so the wait that is under way tells nothing."""
        self._waits.clear()
        self._free, self._watched = -math.inf, False

    def odds(self, since: float, draws: int) -> float:
        """How much likelier the waits since then are with so many unseen draws than with none."""
        waits = [one for one in self._waits if one.until > since] or list(self._waits)[-1:]
        total = [1.0] + [0.0] * draws
        for wait in waits:  # the draws may be shared out among them in any way
            total = [
                sum(total[number - own] * odds for own, odds in enumerate(wait.odds[: number + 1]))
                for number in range(draws + 1)
            ]
        return total[draws] if waits else 1

    def _learn(self, wait: float) -> tuple[float, ...]:
        fits = {pace: _fits(wait, *pace) for pace in self._paces}
        mixed = [
            sum(belief * fits[pace][draws] for pace, belief in self._paces.items())
            for draws in range(len(UNSEEN))
        ]
        joint = {
            pace: belief * sum(share * fit for share, fit in zip(UNSEEN, fits[pace], strict=True))
            for pace, belief in self._paces.items()
        }
        share, anew = (1 - CHANGES) / sum(joint.values()), CHANGES / len(joint)
        self._paces = {pace: share * one + anew for pace, one in joint.items()}
        return tuple(min(max(one / mixed[0], LEAST), MOST) for one in mixed)


def _time_enough(wait: float) -> tuple[float, ...]:
    """The odds if a long wait means little: nobody had begun, or the camera was not looking."""
    if wait == math.inf:
        return (1,) * len(UNSEEN)
    fits = _fits(wait, BEATS[0], SPREADS[0])
    usual = ((draws + 1) * BEATS[0] - REACH for draws in range(len(fits)))
    return tuple(
        min(max(fit / fits[0], LEAST if wait < enough else 1), MOST_UNWATCHED)
        for fit, enough in zip(fits, usual, strict=True)
    )


def _fits(wait: float, beat: float, spread: float) -> list[float]:
    """For each number of unseen reaches, the likelihood of a wait at this pace."""
    seconds, fits = min(max(wait, -REACH / 2), 600) + REACH, []
    for beats in range(1, len(UNSEEN) + 1):
        brisk = 0.0
        for hasty in range(beats + 1):
            share = math.comb(beats, hasty) * HASTY**hasty * (1 - HASTY) ** (beats - hasty)
            usual = hasty * REACH + (beats - hasty) * beat
            varies = HASTY_SPREAD if hasty == beats else spread
            brisk += share * _around(seconds, usual, varies / math.sqrt(beats))
        # Thinking comes on top of the time that the other reaches take.
        rest = seconds - (beats - 1) * beat
        slow = _around(rest, THINKING * beat, THINKING_SPREAD) if rest > 0 else 0
        nobody_thinks = (1 - THINKS) ** beats
        fits.append(nobody_thinks * brisk + (1 - nobody_thinks) * slow)
    return fits


def _around(seconds: float, usual: float, spread: float) -> float:
    """A density with long tails, since children keep to no clock."""
    return float((1 + (math.log(seconds / usual) / spread) ** 2 / 8) ** -4.5 / spread / seconds)
