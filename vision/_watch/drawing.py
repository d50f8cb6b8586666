"""Draws what each stage sees, for whoever wants to know why a game was followed as it was."""

import cv2
import numpy as np

from vision._shapes import Array, corners
from vision._watch.grid import FINE
from vision._watch.scene import Scene
from vision._watch.steady import enlarged

#: Blue, green and red.
PEOPLE, HANDS, SURE, UNSURE = (230, 120, 30), (60, 230, 60), (255, 255, 255), (255, 80, 200)
ARM, PILE, RACK, UNKNOWN = (0, 230, 255), (0, 150, 255), (104, 100, 28), (70, 70, 70)
#: How many times as large as the fine picture each half is.
ZOOM = 1.5


def drawn(scene: Scene) -> Array:
    """The frame with its people and arms, beside the bare table with its map and tiles."""
    grid, people = scene.grid, scene.people
    frame, bare = scene.view.fine.copy(), scene.bare.fine.copy()
    for cells, colour in (people.cover, PEOPLE), (people.hands > 0.5, HANDS):
        where = enlarged(cells, FINE) > 0
        frame[where] = (frame[where] + np.array(colour)) / 2
    bare[enlarged(~scene.bare.known, FINE) > 0] = UNKNOWN
    frame, bare = (cv2.resize(one, None, fx=ZOOM, fy=ZOOM) for one in (frame, bare))

    def at(points: object) -> Array:
        return np.asarray(np.array(points) * FINE * ZOOM / grid.cell).round().astype(np.int32)

    for rack in scene.map.racks:
        for picture in frame, bare:
            cv2.fillPoly(picture, [at(rack.outline)], RACK)
    for limb in people.limbs:
        root, tip = (at(grid.pixel(place)).tolist() for place in (limb.root, limb.tip))
        cv2.arrowedLine(frame, root, tip, ARM, 2, cv2.LINE_AA, tipLength=0.08)
    cv2.polylines(bare, list(at(corners(scene.map.backs))), True, PILE, 1, cv2.LINE_AA)
    for row, _tracks in scene.tracks.sets():
        for seen in (one for one in row.tiles if one.outline):
            colour, outline = SURE if seen.sure else UNSURE, at(seen.outline)
            cv2.polylines(bare, [outline], True, colour, 1, cv2.LINE_AA)
            place = outline.min(axis=0).tolist()
            for ink, thick in ((0, 0, 0), 3), (colour, 1):
                cv2.putText(bare, str(seen.tile), place, 0, 0.35, ink, thick, cv2.LINE_AA)
    return np.hstack([frame, bare])
