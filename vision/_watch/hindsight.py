"""Finds the reaches in the peeks between two rests, once both tables are known.

Whatever shows in neither is an arm. A hand holds still where it does its work, so each such pause
starts a reach, which then takes in the limbs before and after it.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import cv2
import numpy as np

from vision._layout import Point
from vision._shapes import Array
from vision._watch.differences import DARK
from vision._watch.foreground import FAINTEST, Field, solid
from vision._watch.limbs import Limb, limbs_in
from vision._watch.reaches import Pose, Reach, reach_of

#: As a logarithm, by how much the colour of a pixel varies while an arm holds still over it.
STEADY = 0.15
#: Seconds between two peeks up to which the arms in them may be the same: if one follows the
#: other, and if the arm was lost to sight in a peek between.
LONGEST_GAP, LOST = 1.0, 0.3
#: Seconds that one peek may stand for.
LONGEST_FRAME = 0.5
#: The share of the way from one table's colour to the other's within which a pixel is like it.
LIKE = 0.35
#: The share of the picture that changes with the shadow of a whole person, and with no arm.
DUSK = 0.3
#: Altered places that are looked at.
MOST_PLACES = 200
#: Peek pixels that a hand may jump from one peek to the next.
JUMP = 45
#: As logarithms, by how much a limb's colour varies in brightness and in tint.
LIGHTER, TINTED = 0.2, 0.07
#: How many times more it may, if the arm's place speaks for its being the same.
SHADED = 2.5
#: The share of one limb's colours that another must have to be the same.
SAME_COLOURS = 0.75
#: By how much two people's arms plainly differ: in radians, and in peek pixels at their roots.
OTHER_WAY, OTHER_ROOT = 0.3, 30
#: The spread up to which enough of an arm shows to tell where it comes from.
CLEAR = 0.3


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
    groups = _grouped(_poses(moments, after, altered, field), field, depth)
    reaches = [reach_of(group, field, depth) for group in groups]
    if len(groups) > 1 and altered.any():
        spared = _spared(groups, moments, before, after, altered, field)
        reaches = [replace(one, spared=own) for one, own in zip(reaches, spared, strict=True)]
    return sorted(reaches, key=lambda one: one.start)


def _grouped(poses: list[list[Pose]], field: Field, depth: Array) -> list[list[Pose]]:
    """The poses of each reach, its best first."""
    groups: dict[Pose, list[Pose]] = {}

    def people(linked: Iterable[Pose]) -> list[list[Pose]]:
        """Joins those of these poses' reaches that are one person's."""
        found: list[list[Pose]] = []
        for best in sorted({groups[one][0] for one in linked}, key=lambda one: -one.rank):
            same = (one for one in found if not _two_people(one, groups[best], field, depth))
            if person := next(same, None):
                person += groups[best]
                groups.update(dict.fromkeys(person, person))
            else:
                found.append(groups[best])
        return found

    touching = []
    for pose in sorted(chain(*poses), key=lambda pose: -pose.rank):
        around = chain(*poses[max(pose.number - 2, 0) : pose.number + 3])
        linked = [one for one in around if one in groups and _linked(pose, one)]
        owners = people(linked) or [[]]
        if len(owners) > 1:
            touching.append(linked)
            owners = [one for one in owners if _share(pose, one[0]) > SAME_COLOURS]
        if len(owners) == 1:  # where two arms touch, a pose is of no use
            groups[pose] = owners[0]
            owners[0].append(pose)
    for linked in touching:  # now that more is known of both
        people(linked)
    return [group for pose, group in groups.items() if pose is group[0]]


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
    pauses = ([p.number for p in group if p.steady >= 0.8 * group[0].steady] for group in groups)
    least = np.array([against[numbers].min(axis=0) for numbers in pauses])
    places = np.column_stack([xs, ys]) / field.scale
    return [tuple((x, y) for x, y in places[one].round().tolist()) for one in least > least.min(0)]


def _poses(
    moments: Sequence[Moment], after: Array, altered: Array, field: Field
) -> list[list[Pose]]:
    """For each moment, its limbs."""
    found: list[tuple[list[Limb], Array, Array]] = []
    for moment in moments:
        now, changed, opaque = moment.planes.astype(np.float32), moment.changed, moment.solid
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


def _linked(one: Pose, other: Pose) -> bool:
    """Whether these may be one arm, in two peeks that follow each other."""
    gap = abs(one.seconds - other.seconds)
    if gap > (0, LONGEST_GAP, LOST)[abs(one.number - other.number)]:
        return False
    if gap > LOST:  # time enough for another arm to take its place
        alike = max(_share(one, other), _share(other, one)) > SAME_COLOURS
        return alike and bool((one.limb.solid & other.limb.solid).any())
    if (one.limb.solid & other.limb.halo).any() or (other.limb.solid & one.limb.halo).any():
        return True
    apart = np.abs(one.limb.points[::7, None] - other.limb.points[::7]).min()
    return apart < JUMP and max(_share(one, other), _share(other, one)) > SAME_COLOURS


def _share(one: Pose, other: Pose, slack: float = 1) -> float:
    """Of one pose's colours, that the other has too."""
    steps = one.palette[:, None] - other.palette
    alike = (np.abs(steps.mean(axis=2)) < LIGHTER * slack) & (
        np.ptp(steps, axis=2) < TINTED * slack
    )
    return float(alike.any(axis=1).mean())


def _two_people(one: list[Pose], other: list[Pose], field: Field, depth: Array) -> bool:
    a, b = (reach_of(poses, field, depth) for poses in (one, other))
    ways = [complex(*reach.root) - complex(*reach.hand) for reach in (a, b)]
    turned = abs(cmath.phase(ways[0] * ways[1].conjugate())) > OTHER_WAY + a.spread + b.spread
    apart = math.dist(a.root, b.root) * field.scale > OTHER_ROOT and max(a.spread, b.spread) < CLEAR
    slack = 1 if apart else SHADED
    alike = max(_share(one[0], other[0], slack), _share(other[0], one[0], slack)) > SAME_COLOURS
    return not alike or (apart and turned)
