"""Tells what a file is from its bytes. Its name may say anything."""

import re
from enum import StrEnum

from vision._photo.errors import PhotoError, PhotoProblem


class Format(StrEnum):
    """The formats that are read, by Pillow's names for them."""

    JPEG = "JPEG"
    HEIF = "HEIF"
    PNG = "PNG"
    WEBP = "WEBP"
    AVIF = "AVIF"
    GIF = "GIF"
    BMP = "BMP"


#: Bytes that are looked at; a PDF's signature may lie anywhere in them.
_HEAD = 1024

# The first match counts. HEIF, AVIF, Canon's raw files and most videos share one container, and
# differ in the brands that its first box lists.
_SIGNATURES: tuple[tuple[bytes, Format | PhotoProblem], ...] = (
    (rb"\xff\xd8\xff", Format.JPEG),
    (rb"\x89PNG", Format.PNG),
    (rb"RIFF....WEBP", Format.WEBP),
    (rb"GIF8[79]a", Format.GIF),
    (rb"BM.{12}[\x0c-\x7c]\0\0\0", Format.BMP),
    (rb"....ftyp(....){0,6}avi[fs]", Format.AVIF),
    (rb"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", Format.HEIF),
    (rb"....ftypcrx ", PhotoProblem.UNSUPPORTED),
    (rb"....ftypM4[AB] ", PhotoProblem.UNKNOWN),  # sound alone
    (rb"....ftyp|\0...(moov|mdat|wide|free)", PhotoProblem.VIDEO),  # MP4, QuickTime
    (rb"\x1a\x45\xdf\xa3|RIFF....AVI |FLV\x01", PhotoProblem.VIDEO),  # WebM, AVI, Flash
    (rb"\0\0\x01[\xb3\xba]|\x30\x26\xb2\x75", PhotoProblem.VIDEO),  # MPEG, Windows Media
    (rb"II[*+U]\0|MM\0[*+]|IIR[OS]|FUJIFILM", PhotoProblem.UNSUPPORTED),  # TIFF, camera raw
    (rb"\xff\x0a|\0\0\0\x0c(JXL |jP  )|8BPS", PhotoProblem.UNSUPPORTED),  # JPEG XL, 2000, PSD
    (rb"PK\x03\x04", PhotoProblem.ARCHIVE),
    (rb".*%PDF-", PhotoProblem.PDF),
    (rb"[^\0-\x08\x0e-\x1f]+\Z", PhotoProblem.TEXT),
)


def identify(data: bytes) -> Format:
    """The format of a picture. For any other file, raises the PhotoError that says what it is."""
    if not data:
        raise PhotoError(PhotoProblem.EMPTY)
    head = data[:_HEAD]
    for signature, meaning in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            if isinstance(meaning, PhotoProblem):
                raise PhotoError(meaning)
            return meaning
    raise PhotoError(PhotoProblem.UNKNOWN)


def ends_early(data: bytes, file_format: Format) -> bool:
    """Whether a picture that failed to decode lacks its end, as after a broken download."""
    match file_format:
        case Format.JPEG:
            # A thumbnail has an end marker too, so look after the start of the last scan.
            return data.rfind(b"\xff\xd9") <= data.rfind(b"\xff\xda")
        case Format.PNG:
            return b"IEND" not in data
        case Format.GIF:
            return not data.endswith(b"\0;")
        case Format.WEBP:
            return len(data) < 8 + int.from_bytes(data[4:8], "little")
        case Format.BMP:
            return len(data) < int.from_bytes(data[2:6], "little")
        case Format.HEIF | Format.AVIF:
            box = data.find(b"mdat", 4) - 4  # the pixels' box starts with its length
            return box < 0 or len(data) < box + int.from_bytes(data[box : box + 4], "big")
