"""Finds the reaches in the peeks between two rests, once both tables are known.

Whatever shows in neither table is an arm.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import cv2
import numpy as np

from vision._layout import Point
from vision._shapes import Array
from vision._watch.differences import DARK
from vision._watch.foreground import FAINTEST, Field, solid
from vision._watch.grouping import grouped
from vision._watch.limbs import Limb, limbs_in
from vision._watch.reaches import Pose, Reach, reach_of

#: As a logarithm, by how much the colour of a pixel varies while an arm holds still over it.
STEADY = 0.15
#: Seconds that one peek may stand for.
LONGEST_FRAME = 0.5
#: The share of the way from one table's colour to the other's within which a pixel is like it.
LIKE = 0.35
#: The share of the picture that changes with the shadow of a whole person, and with no arm.
DUSK = 0.3
#: Altered places that are looked at.
MOST_PLACES = 200
#: Peeks more that must speak for it, if a place changed before any hand that was seen had paused.
ALL_ALONG = 2
#: Peek pixels from a hand within which it may have left a tile.
NEAR_A_HAND = 24


@dataclass(frozen=True, slots=True)
class Moment:
    """A peek's planes; where they differ from the earlier table; and what of that is no shadow."""

    seconds: float
    planes: Array
    changed: Array
    solid: Array


def reaches_in(
    moments: Sequence[Moment], before: Array, after: Array, field: Field, depth: Array
) -> list[Reach]:
    """`depth` is in peek pixels from the picture's edge or from people."""
    if not moments:
        return []
    before = field.relit(before, after)
    altered = field.differs(before, after, FAINTEST)
    groups = grouped(_poses(moments, after, altered, field, depth), field, depth, altered)
    reaches = [reach_of(group, field, depth) for group in groups]
    if groups and altered.any():
        spared = _spared(groups, moments, before, after, altered, field)
        reaches = [replace(one, spared=own) for one, own in zip(reaches, spared, strict=True)]
    pauses = [_pauses(group) for group in groups]
    plain = [own[0] for one, own in zip(reaches, pauses, strict=True) if not one.faint]
    for number, own in enumerate(pauses):
        if later := [first for first in plain if first > own[0]]:
            meanwhile = moments[own[-1] : max(min(later), own[-1]) + 1]
            reaches[number] = replace(reaches[number], hid=_hid(reaches[number], meanwhile, field))
    return sorted(reaches, key=lambda one: one.start)


def _pauses(group: list[Pose]) -> list[int]:
    """The peeks in which its hand is at work."""
    return sorted(pose.number for pose in group if pose.steady >= 0.8 * group[0].steady)


def _hid(reach: Reach, meanwhile: Sequence[Moment], field: Field) -> tuple[Point, ...]:
    """The places near its hand that were unlike the earlier table in all these moments."""
    x, y = (round(one * field.scale) for one in reach.hand)
    near: Array = cv2.circle(np.zeros_like(field.inside), (x, y), NEAR_A_HAND, (1,), -1)
    for moment in meanwhile:
        near &= moment.changed
    places = np.argwhere(near[::2, ::2])[:, ::-1] * 2 / field.scale
    return tuple((x, y) for x, y in places.round().tolist())


def _spared(
    groups: list[list[Pose]],
    moments: Sequence[Moment],
    before: Array,
    after: Array,
    altered: Array,
    field: Field,
) -> list[tuple[Point, ...]]:
    """For each reach, the altered places that were already so before it, or not yet after it."""
    ys, xs = (2 * one for one in np.nonzero(altered[::2, ::2]))
    ys, xs = (one[:: len(one) // MOST_PLACES + 1] for one in (ys, xs))
    seen = np.array(
        [field.relit(one.planes.astype(np.float32), after)[:, ys, xs] for one in moments]
    )
    near = LIKE * np.abs(after - before)[:, ys, xs].max(axis=0)
    old, new = (np.abs(seen - table[:, ys, xs]).max(axis=1) < near for table in (before, after))
    for pose in chain(*groups):
        old[pose.number] &= pose.limb.solid[ys, xs] == 0
        new[pose.number] &= pose.limb.solid[ys, xs] == 0
    # For each moment, how many peeks speak against a change then.
    against = np.cumsum(new, axis=0) + np.cumsum(old[::-1], axis=0)[::-1]
    least = np.array([against[_pauses(group)].min(axis=0) for group in groups])
    best = np.minimum(least.min(axis=0), against[0] + ALL_ALONG)
    places = np.column_stack([xs, ys]) / field.scale
    return [tuple((x, y) for x, y in places[one].round().tolist()) for one in least > best]


def _poses(
    moments: Sequence[Moment], after: Array, altered: Array, field: Field, depth: Array
) -> list[list[Pose]]:
    """For each moment, its limbs."""
    found: list[tuple[list[Limb], Array, Array]] = []
    for moment in moments:
        now, changed = moment.planes.astype(np.float32), moment.changed
        opaque: Array = moment.solid & (depth > 0)  # somebody may turn out to sit there
        table = field.relit(after, now)
        if (opaque & altered).any():
            changed = changed & field.differs(table, now, FAINTEST)
            opaque = cv2.min(opaque, solid(table, now, changed))
            opaque = cv2.morphologyEx(opaque, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        limbs = limbs_in(opaque, changed)
        colours = np.log(now + DARK) - field.usual_colour(table)[:, None, None]
        found.append((limbs, colours, opaque))
    poses: list[list[Pose]] = []
    for number, (limbs, colours, _opaque) in enumerate(found):
        beside = [found[n] for n in (number - 1, number + 1) if 0 <= n < len(found)]
        dusk = bool(moments[number].changed.mean() > DUSK)
        seconds, following = (moments[min(n, len(found) - 1)].seconds for n in (number, number + 1))
        lasts = min(following - seconds, LONGEST_FRAME)
        poses.append([])
        for limb in limbs:
            own = colours[:, limb.solid > 0]
            steady = max((_steadiness(limb, own, *other) for other in beside), default=0)
            poses[-1].append(Pose(number, seconds, lasts, limb, own.T, steady, dusk))
    return poses


def _steadiness(limb: Limb, own: Array, limbs: list[Limb], colours: Array, opaque: Array) -> float:
    """From 0 to 1: how much the same it is in another peek."""
    there = limb.solid > 0
    same = (np.abs(colours[:, there] - own).max(axis=0) < STEADY) & (opaque[there] > 0)
    touched = sum(other.area for other in limbs if other.solid[there].any())
    return np.count_nonzero(same) / max(limb.area, touched)
