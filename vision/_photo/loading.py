"""From the bytes of a file to upright pixels, or a clear error."""

import warnings
from dataclasses import dataclass
from io import BytesIO
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, JpegImagePlugin
from pillow_heif import HeifImageFile

from vision._photo.errors import PhotoError, PhotoProblem
from vision._photo.formats import Format, ends_early, identify
from vision._photo.srgb import opaque, to_srgb

#: The largest file that is read: 50 MB, in the larger of the two meanings of MB.
MAX_PHOTO_BYTES = 50 << 20
#: Megapixels. A JPEG is never held at full size, so a 200-megapixel phone's photos fit.
_MAX_JPEG_MEGAPIXELS = 210
#: Megapixels. Other formats are decoded whole, at four bytes a pixel.
_MAX_MEGAPIXELS = 64
#: Bytes that a JPEG in several scans may take to decode: 64 megapixels in full colour.
_MAX_SCAN_BYTES = 384_000_000
#: Pixels that a reduced photo keeps along its long side: enough to read a whole table's tiles.
_MIN_LONG_SIDE = 1900
#: Rows of pixels that are copied at a time.
_STRIP = 64

_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)

# Pillow warns of odd metadata and of sizes that are refused here anyway. The filters are set once,
# because catching warnings around each photo is not safe between threads.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Png)ImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# Pillow refuses twice this many pixels, which as it comes is less than a 200-megapixel photo.
# It has no setting for one picture alone.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, _MAX_JPEG_MEGAPIXELS * 1_000_000 // 2)


@dataclass(frozen=True, slots=True, eq=False)
class Photo:
    """An upright photo."""

    #: Rows of sRGB pixels in OpenCV's order: blue, green, red. Smaller than a large photo itself.
    pixels: NDArray[np.uint8]
    #: The size of the whole upright photo, in which outlines are given.
    width: int
    height: int

    @classmethod
    def from_pixels(cls, pixels: NDArray[np.generic]) -> Self:
        """A frame from a video or a camera, as OpenCV gives it."""
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,) or not pixels.size:
            raise ValueError(
                f"Pixels must be uint8 of shape (height, width, 3), "
                f"not {pixels.dtype} of shape {pixels.shape}."
            )
        height, width = pixels.shape[:2]
        return cls(np.ascontiguousarray(pixels, np.uint8), width, height)


def load_photo(data: bytes) -> Photo:
    """Decode a JPEG, HEIC, PNG, WebP, AVIF, GIF or BMP file. Anything else raises PhotoError."""
    file_format = identify(data)
    if len(data) > MAX_PHOTO_BYTES:
        raise PhotoError(PhotoProblem.TOO_MANY_BYTES, MAX_PHOTO_BYTES >> 20)
    limit = _MAX_JPEG_MEGAPIXELS if file_format is Format.JPEG else _MAX_MEGAPIXELS
    try:
        with _open(data, file_format, limit) as image:
            return _decode(image)
    except PhotoError:
        raise
    except MemoryError as error:
        raise PhotoError(PhotoProblem.NO_MEMORY) from error
    except Image.DecompressionBombError as error:
        raise PhotoError(PhotoProblem.TOO_MANY_PIXELS, limit) from error
    except Exception as error:  # on broken files, decoders raise nearly every kind there is
        cut = ends_early(data, file_format)
        raise PhotoError(PhotoProblem.TRUNCATED if cut else PhotoProblem.CORRUPT) from error


def _open(data: bytes, file_format: Format, limit: int) -> Image.Image:
    """Read the header alone, and refuse more megapixels than the `limit`."""
    image: Image.Image
    if file_format is Format.JPEG:
        # Image.open would call a JPEG with a second picture inside, as phones take them, an MPO.
        image = JpegImagePlugin.JpegImageFile(BytesIO(data))
        image.decodermaxblock = len(data)  # libjpeg is quickest when it never waits for more
    elif file_format is Format.HEIF:
        image = HeifImageFile(BytesIO(data))  # type: ignore[no-untyped-call]
    else:
        image = Image.open(BytesIO(data), formats=[file_format.value])
    if image.width * image.height > limit * 1_000_000:
        raise PhotoError(PhotoProblem.TOO_MANY_PIXELS, limit)
    if isinstance(image, JpegImagePlugin.JpegImageFile) and _has_several_scans(image, data):
        _make_room_for_scans(image)
    return image


def _has_several_scans(image: JpegImagePlugin.JpegImageFile, data: bytes) -> bool:
    """Whether it is progressive, or its first scan lacks some of its colours."""
    assert image.fp is not None  # it stands just after the first scan's header
    whole_header = b"\xff\xda\0" + bytes([6 + 2 * image.layers, image.layers])
    start = image.fp.tell() - 8 - 2 * image.layers
    return "progressive" in image.info or not data.startswith(whole_header, start)


def _make_room_for_scans(image: JpegImagePlugin.JpegImageFile) -> None:
    """libjpeg gathers such a photo at full size, two bytes a sample, however small it is wanted."""
    samples = [across * down for _id, across, down, _table in image.layer]
    pixel_bytes = 2 * sum(samples) / max(samples)
    needed = round(image.width * image.height * pixel_bytes)
    if needed > _MAX_SCAN_BYTES:
        raise PhotoError(PhotoProblem.LARGE_PROGRESSIVE, int(_MAX_SCAN_BYTES / pixel_bytes / 1e6))
    np.empty(needed, np.uint8)  # raises MemoryError, where libjpeg would blame the file


def _decode(image: Image.Image) -> Photo:
    width, height = image.size
    factor = _reduction(image)
    if image.format == Format.JPEG:  # for HEIF, a draft would be the file's thumbnail
        image.draft(None, (max(1, width // factor), max(1, height // factor)))
    image.load()
    orientation = _orientation(image)
    profile = image.info.get("icc_profile")
    primaries = image.info.get("nclx_profile", {}).get("color_primaries")

    image = opaque(image)
    if (factor := _reduction(image)) > 1:
        image = image.reduce(factor)
    image = to_srgb(image, profile, primaries)
    if orientation in _TO_UPRIGHT:
        image = image.transpose(_TO_UPRIGHT[orientation])
    if orientation in _SIDEWAYS:
        width, height = height, width
    return Photo(_pixels(image), width, height)


def _pixels(image: Image.Image) -> NDArray[np.uint8]:
    # By strips, because `tobytes` would make two more copies of the whole, in fresh memory.
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, _STRIP):
        rows = pixels[top : top + _STRIP]
        # Pillow holds four bytes a pixel, and OpenCV packs them several times as fast.
        strip = image.crop((0, top, image.width, top + len(rows))).tobytes("raw", "RGBX")
        padded = np.frombuffer(strip, np.uint8).reshape(len(rows), -1, 4)
        cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR, rows)
    return pixels


def _reduction(image: Image.Image) -> int:
    """The largest power of two that the picture can be divided by."""
    return 1 << max(0, (max(image.size) // _MIN_LONG_SIDE).bit_length() - 1)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # broken metadata is no reason to refuse good pixels
        return 1
