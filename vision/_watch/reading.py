"""Reads one part of a frame, and puts what it finds where the bare table has it."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision._layout import Doubt, Layout, Outline
from vision._photo.loading import Photo
from vision._shapes import Array, frames_of, moved
from vision._watch.grid import Box, Grid, moved_frames, scaled_box
from vision._watch.steady import Steadied
from vision._watch.tracks import CLEAR, Found, stacked

Read = Callable[[Photo], Layout]

#: Tile widths and heights around a tile that must be in view to tell whether its set ends there.
AROUND = (3.2, 1.0, 1)
#: Backs from which they are a pile. Fewer may be a cloth's pattern.
A_PILE = 6


@dataclass(frozen=True)
class Reading:
    layout: Layout
    faces: list[Found]
    backs: Array
    #: The frames of tiles that show, but not wholly.
    hidden: Array

    @property
    def plain_tiles(self) -> Array:
        """The frames of what is hardly anything but a tile, and so tells a tile's size."""
        faces = stacked([one for one in self.faces if one.seen.sure or not one.alone])
        backs = self.backs if len(self.backs) >= A_PILE else self.backs[:0]
        return np.concatenate([faces, self.hidden, backs])


def read_part(grid: Grid, view: Steadied, box: Box, clear: Array, read: Read) -> Reading:
    """Only tiles that lie wholly in the `clear` cells of the box count."""
    photo = view.photo
    height, width = photo.pixels.shape[:2]
    rows, columns = scaled_box(box, height / grid.shape[0], width / grid.shape[1])
    pixels, scale = np.ascontiguousarray(photo.pixels[rows, columns]), photo.width / width
    if not pixels.size:
        return Reading(Layout(()), [], stacked([]), stacked([]))
    if grid.area:
        border = (
            (np.array(grid.area) / scale - (columns.start, rows.start)).round().astype(np.int32)
        )
        inside = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), [border], (1,))
        pixels = np.where(inside[..., None], pixels, np.uint8(128))
    layout = read(Photo(pixels, round(pixels.shape[1] * scale), round(len(pixels) * scale)))
    back_to_bare = cv2.invertAffineTransform(view.shift)

    def placed(outlines: list[Outline]) -> Array:
        frames = frames_of(np.reshape(outlines, (-1, 4, 2)))
        return moved_frames(
            moved(frames, scale * np.array([columns.start, rows.start])), back_to_bare
        )

    unseen = grid.inside.copy()
    unseen[box] &= ~clear[box]
    faces, left_out = [], [stacked([])]
    for number, row in enumerate(layout.sets):
        frames = placed([seen.outline for seen in row.tiles])
        around = frames * AROUND
        whole = not grid.shares(unseen, around, 1).any()
        beyond = grid.area is not None and grid.shares(~grid.inside, frames * (1.6, 1, 1), 1).any()
        doubt = Doubt.EDGE if beyond else None if row.doubt is Doubt.GAP else row.doubt
        hidden = grid.shares(unseen, frames, 1) > 1 - CLEAR
        left_out.append(frames[hidden])
        faces += [
            Found(seen, frame, doubt, whole, number, len(frames) == 1)
            for seen, frame, out in zip(row.tiles, frames, hidden, strict=True)
            if not out
        ]
    return Reading(layout, faces, placed(list(layout.backs)), np.concatenate(left_out))
