"""Brings a decoded picture's colours to opaque 8-bit sRGB, in which the nets know the inks."""

from functools import lru_cache
from io import BytesIO
from itertools import product

import cv2
import numpy as np
from PIL import Image, ImageCms

#: Levels of 255 by which a profile may differ from sRGB and not be worth a conversion.
_SAME_COLOUR = 2

# Linear light to linear sRGB, by the number that ITU-T H.273 gives the primaries. A HEIF file may
# name its gamut so instead of carrying a profile.
_FROM_PRIMARIES = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}


def opaque(image: Image.Image) -> Image.Image:
    """The picture as 8-bit RGB, CMYK or grey, lying on white where it is see-through."""
    if image.mode.startswith("I;16"):  # Pillow's own conversion clips instead of scaling
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(layer, mask=layer)
        return paper
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def to_srgb(image: Image.Image, profile: bytes | None, primaries: int | None) -> Image.Image:
    """An opaque picture as sRGB. Like a browser, this ignores a profile that is broken."""
    if profile and image.mode != "L" and (transform := _transform(profile, image.mode)):
        return transform.apply(image)
    if image.mode != "RGB":
        return image.convert("RGB")
    if not profile and primaries in _FROM_PRIMARIES:
        return _change_primaries(image, primaries)
    return image


@lru_cache(maxsize=2)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        transform = ImageCms.buildTransform(
            BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except ImageCms.PyCMSError:
        return None
    return None if mode == "RGB" and _changes_nothing(transform) else transform


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    colours = np.array([list(product((40, 128, 215), repeat=3))], np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(colours)))
    return bool(cv2.absdiff(converted, colours).max() <= _SAME_COLOUR)


def _change_primaries(image: Image.Image, primaries: int) -> Image.Image:
    levels = np.linspace(0, 1, 256)
    curve = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    to_linear = np.round(curve * 65535).astype(np.uint16)
    from_linear = np.interp(np.arange(65536), to_linear, np.arange(256)).round().astype(np.uint8)
    linear = cv2.LUT(np.asarray(image), to_linear)
    linear = cv2.transform(linear, np.array(_FROM_PRIMARIES[primaries]))
    return Image.fromarray(from_linear[np.asarray(linear, np.uint16)])
