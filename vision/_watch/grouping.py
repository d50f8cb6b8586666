"""Sorts the poses between two rests into reaches.

A hand holds still where it does its work, so each such pause starts a reach, which then takes in
the poses before and after it. Where two meet, they are one unless they look like two people's.
"""

import cmath
import math
from collections.abc import Iterable
from itertools import chain, combinations, pairwise

import cv2
import numpy as np

from vision._shapes import Array
from vision._watch.foreground import Field
from vision._watch.limbs import HAND
from vision._watch.reaches import TOUCH, Pose, reach_of

#: Seconds between two peeks up to which the arms in them may be the same: if one follows the
#: other, and if the arm was lost to sight in a peek between.
LONGEST_GAP, LOST = 1.0, 0.3
#: Peek pixels that a hand may jump from one peek to the next.
JUMP = 45
#: As logarithms, by how much a limb's colour varies in brightness and in tint.
LIGHTER, TINTED = 0.2, 0.07
#: How many times more it may, if the arm's place speaks for its being the same.
SHADED = 2.5
#: The share of one limb's colours that another must have to be the same.
SAME_COLOURS = 0.75
#: How steady a hand is at its work, and for how many seconds at the least.
STILL, PAUSE = 0.7, 0.45
#: Two such pauses that share less of their colours are two reaches. To part one child's reach does
#: little harm, but to join two children's gives a turn to the wrong one.
OTHER_COLOURS = 0.6
#: So are even short pauses, in seconds, with the hands so many peek pixels apart.
SHORT_PAUSE, OTHER_PLACE = 0.24, 55
#: But a hand may wait where its arm then comes in: within so many peek pixels, at such a spread.
SAME_ROOT, HAND_ALONE = 16, 0.2
#: Peek pixels: around a hand, that change there if it does anything, and between two such hands.
PALM, WORKED, OTHER_WORK = 10, 15, 25
#: The share of one pose that another covers: if the arm stayed, and if its hand waited there.
IN_PLACE, CROSSED = 0.6, 0.2
#: The share of an arm that is left in view, at most, when it has gone back to its owner.
WITHDRAWN = 0.6
#: By how much two people's arms plainly differ: in radians, and in peek pixels at their roots.
OTHER_WAY, OTHER_ROOT = 0.3, 30
#: As a logarithm, by how much the tints of two hands differ that are not one child's.
OTHER_SKIN = 0.15
#: The spread up to which enough of an arm shows to tell where it comes from.
CLEAR = 0.3


def grouped(
    poses: list[list[Pose]], field: Field, depth: Array, altered: Array
) -> list[list[Pose]]:
    """Takes the poses of each peek, and gives those of each reach, its best first.

    `altered` is where the tables before and after them differ.
    """
    groups: dict[Pose, list[Pose]] = {}

    def people(linked: Iterable[Pose], *, whole: bool) -> list[list[Pose]]:
        """Joins those of these poses' reaches that are one person's.

        Two pauses of other colours are left apart until the reaches are `whole`.
        """
        found: list[list[Pose]] = []
        for best in sorted({groups[one][0] for one in linked}, key=lambda one: -one.rank):
            alike = (one for one in found if whole or not _other_pause(best, one[0]))
            same = (one for one in alike if not _two_people(one, groups[best], field, depth))
            if person := next(same, None):
                person += groups[best]
                groups.update(dict.fromkeys(person, person))
            else:
                found.append(groups[best])
        return found

    touching = []
    for pose in sorted(chain(*poses), key=lambda pose: -pose.rank):
        # An arm has not jumped elsewhere if that peek still shows one in its place.
        peeks = poses[max(pose.number - 2, 0) : pose.number + 3]
        around = chain(*([one for one in peek if _overlap(pose, one)] or peek for peek in peeks))
        linked = [one for one in around if one in groups and _linked(pose, one)]
        owners = people(linked, whole=False) or [[]]
        if len(owners) > 1:
            touching.append(linked)
            owners = [one for one in owners if _share(pose, one[0]) > SAME_COLOURS]
        elif owners[0] and _other_pause(pose, owners[0][0]):
            # It may be a second arm, linked by a peek in which the two touch.
            touching.append([*linked, pose])
            owners = [[]]
        if len(owners) == 1:  # where two arms touch, a pose is of no use
            groups[pose] = owners[0]
            owners[0].append(pose)
    for linked in touching:  # now that more is known of both
        people(linked, whole=True)
    whole = (group for pose, group in groups.items() if pose is group[0])
    return [part for group in whole for part in _parted(group, field, depth, altered)]


def _parted(group: list[Pose], field: Field, depth: Array, altered: Array) -> list[list[Pose]]:
    """An arm that moves its hand keeps its root. One that does not is another, however alike."""
    poses, pauses = sorted(group, key=lambda pose: pose.seconds), list[list[Pose]]()
    for pose in (one for one in poses if one.steady > STILL and one.limb.area >= HAND):
        last = pauses[-1][-1] if pauses else None
        if last and min(_covered(last, pose), _covered(pose, last)) > IN_PLACE:
            pauses[-1].append(pose)
        else:
            pauses.append([pose])
    cuts = [-math.inf]
    for one, other in pairwise(pause for pause in pauses if _pause(pause) >= SHORT_PAUSE):
        end, start = one[-1], other[0]
        if end.number >= start.number:  # two hands at once
            continue
        a, b = (max(pause, key=lambda pose: pose.rank) for pause in (one, other))
        peeks = range(end.number + 1, start.number)
        areas = [sum(pose.limb.area for pose in poses if pose.number == n) for n in peeks]
        withdrew = any(0 < area < WITHDRAWN * min(a.limb.area, b.limb.area) for area in areas)
        moved = abs(a.limb.root(depth) - b.limb.root(depth)) > SAME_ROOT
        covered = CROSSED if reach_of([a], field, depth).spread > HAND_ALONE else IN_PLACE
        elsewhere = moved and max(_covered(a, b), _covered(b, a)) < covered
        meanwhile = [pose for pose in poses if end.number <= pose.number < start.number]
        if (
            withdrew
            or elsewhere
            or _both_show(meanwhile, field)
            or _other_hand(one, other, field, depth, altered)
        ):
            cuts.append((end.seconds + start.seconds) / 2)
    spans = pairwise([*cuts, math.inf])
    parts = [[pose for pose in group if start <= pose.seconds < end] for start, end in spans]
    bests = [max(part, key=lambda pose: pose.rank) for part in parts if part]
    return [_one_arm(part, bests) for part in parts if part] if parts[1:] else parts


def _both_show(poses: list[Pose], field: Field) -> bool:
    """Whether one peek shows two arms come in at the edge, far apart."""
    entering = [pose for pose in poses if field.depth[pose.limb.solid > 0].min() <= TOUCH]
    return any(
        a.number == b.number
        and abs(a.limb.root(field.depth) - b.limb.root(field.depth)) > OTHER_ROOT
        for a, b in combinations(entering, 2)
    )


def _other_hand(
    one: list[Pose], other: list[Pose], field: Field, depth: Array, altered: Array
) -> bool:
    """Whether two long pauses are apart, and each did something or the hands differ in colour."""
    if min(_pause(one), _pause(other)) < PAUSE:
        return False
    a, b = (reach_of(pause, field, depth) for pause in (one, other))
    hands = [np.round(np.multiply(reach.hand, field.scale)).astype(int) for reach in (a, b)]
    palms = (cv2.circle(altered * 0, hand.tolist(), PALM, (1,), -1) for hand in hands)
    apart = math.dist(*hands)
    if apart > OTHER_WORK and all(np.sum(palm & altered) >= WORKED for palm in palms):
        return True
    if not (a.skin and b.skin and apart > OTHER_PLACE):
        return False
    steps = np.subtract(a.skin, b.skin)
    return bool(abs(steps.mean()) > SHADED * LIGHTER or np.ptp(steps) > OTHER_SKIN)


def _one_arm(part: list[Pose], bests: list[Pose]) -> list[Pose]:
    """Less the other arms, which come or go elsewhere while this one is in view."""
    best = max(part, key=lambda pose: pose.rank)
    at_work = {pose.number for pose in part if _covered(pose, best) > IN_PLACE}

    def is_another(pose: Pose) -> bool:
        return pose.number in at_work or any(_covered(pose, one) > IN_PLACE for one in bests)

    return [pose for pose in part if _covered(pose, best) > CROSSED or not is_another(pose)]


def _covered(one: Pose, other: Pose) -> float:
    """The share of one pose that the other covers."""
    shared = np.count_nonzero(one.limb.solid & other.limb.solid)
    return float(shared / one.limb.area)


def _linked(one: Pose, other: Pose) -> bool:
    """Whether these may be one arm, in two peeks that follow each other."""
    gap = abs(one.seconds - other.seconds)
    if gap > (0, LONGEST_GAP, LOST)[abs(one.number - other.number)]:
        return False
    if gap > LOST:  # time enough for another arm to take its place
        alike = max(_share(one, other), _share(other, one)) > SAME_COLOURS
        return alike and bool((one.limb.solid & other.limb.solid).any())
    if _overlap(one, other):
        return True
    apart = np.abs(one.limb.points[::7, None] - other.limb.points[::7]).min()
    return apart < JUMP and max(_share(one, other), _share(other, one)) > SAME_COLOURS


def _overlap(one: Pose, other: Pose) -> bool:
    a, b = one.limb, other.limb
    return bool((a.solid & b.halo).any() or (b.solid & a.halo).any())


def _share(one: Pose, other: Pose, slack: float = 1) -> float:
    """Of one pose's colours, that the other has too."""
    steps = one.palette[:, None] - other.palette
    alike = (np.abs(steps.mean(axis=2)) < LIGHTER * slack) & (
        np.ptp(steps, axis=2) < TINTED * slack
    )
    return float(alike.any(axis=1).mean())


def _other_pause(pose: Pose, best: Pose) -> bool:
    return pose.steady > STILL and _share(pose, best) < OTHER_COLOURS


def _pause(poses: list[Pose]) -> float:
    return sum(pose.lasts for pose in poses if pose.steady > STILL)


def _two_people(one: list[Pose], other: list[Pose], field: Field, depth: Array) -> bool:
    swept = [np.max([pose.limb.solid for pose in poses], axis=0) for poses in (one, other)]
    if not (swept[0] & swept[1]).any():  # however alike, one arm would have crossed its own path
        return True
    a, b = (reach_of(poses, field, depth) for poses in (one, other))
    between = math.dist(a.root, b.root) * field.scale
    unlike = min(_share(one[0], other[0]), _share(other[0], one[0])) < OTHER_COLOURS
    waited = between < SAME_ROOT and max(a.spread, b.spread) > HAND_ALONE
    far = math.dist(a.hand, b.hand) * field.scale > OTHER_PLACE
    pause = min(_pause(one), _pause(other))
    if not waited and ((unlike and pause >= PAUSE) or (far and pause >= SHORT_PAUSE)):
        return True
    ways = [complex(*reach.root) - complex(*reach.hand) for reach in (a, b)]
    turned = abs(cmath.phase(ways[0] * ways[1].conjugate())) > OTHER_WAY + a.spread + b.spread
    apart = between > OTHER_ROOT and max(a.spread, b.spread) < CLEAR
    slack = 1 if apart else SHADED
    alike = max(_share(one[0], other[0], slack), _share(other[0], one[0], slack)) > SAME_COLOURS
    return not alike or (apart and turned)
