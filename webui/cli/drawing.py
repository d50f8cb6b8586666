"""Draws a reading onto its photo, for `rummy read --draw`."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from engine import Status
from vision import Photo
from webui.referee.tables.readings import preview_image
from webui.schema.readings import Reading

_COLOURS: dict[Status | None, str] = {
    Status.VALID: "#1d7d3e",
    Status.INVALID: "#c23a22",
    Status.UNSURE: "#6b46c1",
}
_UNMARKED = "#555555"
#: Strokes in a unit square around the centre. Pillow's own font has no tick or cross.
_MARKS = {
    Status.VALID: [[(-0.5, 0.05), (-0.15, 0.4), (0.5, -0.4)]],
    Status.INVALID: [[(-0.4, -0.4), (0.4, 0.4)], [(0.4, -0.4), (-0.4, 0.4)]],
}
#: A mark's radius, as a share of the picture's longer side.
_MARK_SHARE = 1 / 55


def draw_reading(photo: Photo, reading: Reading) -> Image.Image:
    image = preview_image(photo)
    draw = ImageDraw.Draw(image)
    scale = image.width / photo.width
    radius = max(8.0, max(image.size) * _MARK_SHARE)
    font = ImageFont.load_default(radius)
    for row in reading.sets:
        colour = _COLOURS.get(row.shown, _UNMARKED)
        outlines = np.array([tile.outline for tile in row.tiles], np.float32) * scale
        hull = [(float(x), float(y)) for x, y in cv2.convexHull(outlines.reshape(-1, 2))[:, 0]]
        for ink, width in (("white", radius / 3), (colour, radius / 6)):
            draw.line([*hull, *hull[:2]], ink, round(width), joint="curve")
        for place, (tile, outline) in enumerate(zip(row.tiles, outlines, strict=True)):
            label = str(tile.tile) + ("!" if place in row.at else "" if tile.sure else "?")
            foot = tuple(outline[2:].mean(axis=0))
            draw.text(foot, label, "white", font, "mm", stroke_width=3, stroke_fill=colour)
        x, y = np.clip(min(hull, key=sum), radius, np.array(image.size) - radius)
        if row.shown:
            _draw_mark(draw, row.shown, x, y, radius)
    return image


def _draw_mark(draw: ImageDraw.ImageDraw, status: Status, x: float, y: float, r: float) -> None:
    draw.circle((x, y), r, _COLOURS[status], "white", round(r / 8))
    if status is Status.UNSURE:
        draw.text((x, y), "?", "white", ImageFont.load_default(r * 1.4), "mm", stroke_width=1)
    for stroke in _MARKS.get(status, []):
        points = [(x + dx * r, y + dy * r) for dx, dy in stroke]
        draw.line(points, "white", round(r / 4), joint="curve")
