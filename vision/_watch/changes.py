"""Shares out what differs between two resting tables among the reaches that came between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from vision._layout import Layout, Outline
from vision._shapes import frames_of, sizes
from vision._watch.differences import travel
from vision._watch.hands import HANDLING, Hands
from vision._watch.impostors import handled, is_no_arm, lay_there
from vision._watch.lending import lent
from vision._watch.memory import Comparison
from vision._watch.nearby import from_nearby, laid_unseen
from vision._watch.pile import COVERS, NEARBY, Pile, Site, Trace, sign_of, traces
from vision._watch.reaches import Reach
from vision._watch.tables import Tables
from vision._watch.tiles import quads, tiles_of

#: Seconds after a reach seemed over in which its hand may still have been there.
LINGERS = 6.0
#: Tiles that fit along a picture's longer side, until one has been seen.
USUAL_TILES = 24
#: The share of the picture by which a camera must move for everybody to sit elsewhere in it.
TURNED = 0.15
#: What is left of the odds that a hand lent a tile, if it was seen to lay others.
ONE_MORE = 0.1


@dataclass(frozen=True, slots=True)
class Change:
    """What one reach did, which may be nothing."""

    seconds: float
    #: The reach; several if it is unclear which; none if no arm was seen.
    reaches: tuple[Reach, ...] = ()
    #: The face-up tiles afterwards, if it changed them.
    layout: Layout | None = None
    pile: Pile = Pile.UNTOUCHED
    #: The camera looks from somewhere else than before.
    turned: bool = False
    #: Some of its tiles may be another reach's, or the other way round.
    muddled: bool = False
    #: A whole reach may have been missed: few frames come, or the camera could not see.
    patchy: bool = False
    #: Nothing has happened: the same table is read differently.
    reread: bool = False
    #: Other tables that it may have left, since none was read before the next hand came, each with
    #: its odds against `layout`.
    otherwise: tuple[tuple[Layout, float], ...] = ()


class Changes:
    """Remembers how large tiles are and where the pile lies, from one rest to the next."""

    def __init__(self) -> None:
        self._tile: float | None = None
        self._idle: list[Reach] = []
        self._pile = Site()

    def between(
        self,
        seen: Comparison,
        after: Layout,
        reaches: Sequence[Reach],
        people: Sequence[Outline],
        seconds: float,
        blind: bool,
    ) -> list[Change]:
        """In the order in which they happened. `blind` says that reaches may have been missed."""
        photo, shift = seen.glance.photo, seen.difference.shift
        if len(outlines := quads(tiles_of(after.sets))):
            self._tile = float(np.median(sizes(frames_of(outlines))))
        tile = self._tile or max(photo.width, photo.height) / USUAL_TILES
        if seen.elsewhere or travel(shift, photo) > TURNED:
            self._pile = Site()
            return [Change(seconds, layout=after, turned=True)]
        self._pile.see(seen, after, tile)

        # A hand that lay still for long may have laid its tiles only as it left, unseen.
        earlier = [one for one in self._idle if seconds - one.end < LINGERS]
        hands = Hands(sorted(reaches, key=_busiest_moment), tile)
        if not blind:
            hands = Hands([*laid_unseen(seen, hands, people, tile), *hands.reaches], tile)
        tables = Tables(seen.before, after, hands, seen.overlooked)
        left: dict[int, list[Trace]] = {}
        for trace in traces(seen, tile, people):
            left.setdefault(hands.at(trace.place * tile, HANDLING), []).append(trace)
        things = [one for one in reaches if lay_there(one, people, seen.glance, tile)]
        signs: dict[int, Pile] = {}
        for number, reach in enumerate(hands.reaches):
            sign, found = self._pile.sign(reach, left.get(number, []), after, tile)
            if number in tables.makers:
                signs[number] = sign if sign and found else Pile.UNTOUCHED
            elif any(handled(thing, reach, tile) for thing in things):
                signs |= {} if reach in things or reach.faint else {number: Pile.UNTOUCHED}
            elif sign and not is_no_arm(reach, sign, people, photo, tile):
                signs[number] = sign
                if found:
                    self._pile.learn(found, tile)
        changes = _misdealt(_likeliest(signs, hands, tables, seen, people, tile), tables)
        idle = (one.reaches[0] for one in changes if one.layout is None)
        self._idle = [one for one in idle if not one.faint]
        for trace in left.get(hands.nobody, []) if blind else ():
            at_the_pile = self._pile.distance(trace.place * tile) < NEARBY * tile
            if at_the_pile and trace.bared > COVERS and sign_of([trace]) is Pile.SMALLER:
                changes.append(Change(seconds, pile=Pile.SMALLER))
        if hands.nobody in tables.makers:
            lingering = Tables(seen.before, after, Hands(earlier, tile))
            rivals = lingering.rivals(min(lingering.makers)) if not reaches else ()
            place = tables.place(hands.nobody)
            near = from_nearby([place], people, photo, tile, seconds) if not blind else ()
            if tables.only_reread and not rivals:
                changes.append(Change(seconds, layout=after, reread=True))
            elif astray := () if blind else _handless(changes):
                changes = _given_to(astray, changes, after, seconds)
            else:
                changes.append(Change(seconds, rivals or near, after))
        return changes


def _likeliest(
    signs: dict[int, Pile],
    hands: Hands,
    tables: Tables,
    seen: Comparison,
    people: Sequence[Outline],
    tile: float,
) -> dict[int, Change]:
    """What each of these reaches did, by its number."""
    lying, photo = seen.before, seen.glance.photo
    done: dict[int, Change] = {}
    for number, sign in signs.items():
        reach = hands.reaches[number]
        if number in tables.makers:
            # No table was read after an earlier hand, which may be less idle than it seems.
            idle = (one for one in done.values() if not one.layout and one.pile is Pile.UNTOUCHED)
            lying = tables.after(number)
            muddled = tables.is_muddled(number) or any(idle) or reach.faint
            muddled |= tables.beside_people(number, people, tile)
            more = lent(hands, number, lying, tables.laid_after(number), tile)
            longer = tuple((layout, ONE_MORE * odds) for layout, odds in more)
            arms = tables.rivals(number)
            if reach.faint and reach.start == reach.end:  # one peek shows no direction
                arms = from_nearby([tables.place(number)], people, photo, tile, reach.end) or arms
            made = Change(reach.end, arms, lying, sign, muddled=muddled)
            done[number] = replace(made, otherwise=longer)
        else:
            later = tables.laid_after(number) if sign is Pile.UNTOUCHED else ()
            longer = tuple(lent(hands, number, lying, later, tile))
            done[number] = Change(reach.end, (reach,), pile=sign, otherwise=longer)
    return done


def _misdealt(done: dict[int, Change], tables: Tables) -> list[Change]:
    """Of two reaches that follow each other, either may have done what the other seems to have."""
    others = {number: list(one.otherwise) for number, one in done.items()}
    for number, layout in tables.without_twins():
        others.get(number, []).append((layout, 1))
    plain = (number for number, one in done.items() if one.layout or not one.reaches[0].faint)
    for first, second in pairwise(plain):
        too_soon = list(tables.misdealt(first, second))
        others[first] += [*tables.misdealt(second, first), *too_soon]
        if too_soon and done[second].layout is None:
            others[second].append((tables.after(first), 1))
    return [replace(one, otherwise=tuple(others[number])) for number, one in done.items()]


def _handless(changes: Sequence[Change]) -> tuple[Reach, ...]:
    """Arms that seemed to go nowhere: a hand of the table's colour may have been all that did."""
    return tuple(one.reaches[0] for one in changes if one.pile is Pile.ELSEWHERE)


def _given_to(
    astray: tuple[Reach, ...], changes: list[Change], after: Layout, seconds: float
) -> list[Change]:
    """The last table is such an arm's doing, in its own turn if nothing speaks against that."""
    at = next(n for n, one in enumerate(changes) if one.reaches == astray[:1])
    if astray[1:] or any(one.layout or one.otherwise for one in changes[at:]):
        return [*changes, Change(seconds, astray, after, muddled=True)]
    made = Change(changes[at].seconds, astray, after, muddled=True)
    return [*changes[:at], made, *changes[at + 1 :]]


def _busiest_moment(reach: Reach) -> float:
    return (reach.start + reach.end) / 2
