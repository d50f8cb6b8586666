"""A file that is no usable photo says what it is."""

import pickle
import random
import struct
import subprocess
import sys
import zipfile
import zlib
from functools import cache
from io import BytesIO

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from vision import MAX_PHOTO_BYTES, PhotoError, PhotoProblem, load_photo

# pytest drops our own filter.
pytestmark = pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")

FORMATS = ["JPEG", "HEIF", "PNG", "WEBP", "AVIF", "GIF", "BMP"]


@cache
def picture(file_format, **options):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    options |= {
        "exif": tags.tobytes(),
        "icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
    }
    file = BytesIO()
    if file_format == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, file_format, **options)
    return file.getvalue()


def refusal(data):
    with pytest.raises(PhotoError) as caught:
        load_photo(data)
    return caught.value


def archive():
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr("table.jpg", picture("JPEG"))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "problem", "words"),
    [
        (bytes, PhotoProblem.EMPTY, "is empty"),
        (lambda: picture("PDF"), PhotoProblem.PDF, "is a PDF"),
        (archive, PhotoProblem.ARCHIVE, "ZIP"),
        ("<html>¿Comodín?</html>\r\n".encode, PhotoProblem.TEXT, "is text"),
        ("BMW for sale, hardly used".encode, PhotoProblem.TEXT, "is text"),
        (lambda: picture("TIFF"), PhotoProblem.UNSUPPORTED, "save it as JPEG"),
        (lambda: bytes(range(256)), PhotoProblem.UNKNOWN, "is not a photo"),
    ],
)
def test_another_kind_of_file_says_what_it_is(make, problem, words):
    error = refusal(make())
    assert (error.code, error.problem) == ("not_a_picture", problem)
    assert words in str(error)


@pytest.mark.parametrize("suffix", ["mp4", "mov", "mkv", "avi"])
def test_a_video_says_so(suffix, tmp_path):
    path = tmp_path / f"table.{suffix}"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (64, 48))
    writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    assert refusal(path.read_bytes()).problem is PhotoProblem.VIDEO


@pytest.mark.parametrize("share", [0.02, 0.5, 0.95])
@pytest.mark.parametrize("file_format", FORMATS)
def test_a_photo_cut_short_says_so(file_format, share):
    data = picture(file_format)
    error = refusal(data[: int(len(data) * share)])
    assert (error.code, error.problem) == ("damaged", PhotoProblem.TRUNCATED)


def test_a_whole_file_that_is_broken_is_not_called_cut_short():
    data = picture("PNG")
    assert refusal(data[:2000] + bytes(9000) + data[11000:]).problem is PhotoProblem.CORRUPT


def claiming(file_format, width, height):
    """The header of a huge picture. Its pixels are missing, so decoding it would fail."""
    data = bytearray(picture(file_format))
    match file_format:
        case "JPEG":
            struct.pack_into(">HH", data, data.index(b"\xff\xc0\0\x11") + 5, height, width)
            del data[data.index(b"\xff\xda\0\x0c") + 100 :]
        case "PNG":
            struct.pack_into(">II", data, 16, width, height)
            struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
        case "HEIF" | "AVIF":
            struct.pack_into(">II", data, data.index(b"ispe") + 8, width, height)
        case "GIF":
            struct.pack_into("<HH", data, 6, width, height)
        case "BMP":
            struct.pack_into("<II", data, 18, width, height)
        case "WEBP":
            data = bytearray(picture("WEBP", lossless=True))
            data[24:30] = (width - 1).to_bytes(3, "little") + (height - 1).to_bytes(3, "little")
            struct.pack_into("<I", data, data.index(b"VP8L") + 9, width - 1 | height - 1 << 14)
    return bytes(data)


@pytest.mark.parametrize(
    ("file_format", "size", "limit"),
    [
        ("JPEG", (15000, 14001), 210),
        ("JPEG", (65500, 65500), 210),
        ("PNG", (12000, 9000), 64),
        ("PNG", (100_000, 100_000), 64),
        ("HEIF", (16320, 12240), 64),
        *((file_format, (8000, 8001), 64) for file_format in FORMATS[1:]),
    ],
)
def test_too_many_pixels_are_refused_from_the_header(file_format, size, limit):
    error = refusal(claiming(file_format, *size))
    assert (error.code, error.limit) == ("too_large", limit)
    assert f"more than {limit} megapixels" in str(error)


def test_a_jpeg_at_the_limit_gets_as_far_as_decoding():
    assert refusal(claiming("JPEG", 15000, 14000)).problem is PhotoProblem.TRUNCATED


def in_scans(width, height, subsampling, progressive=True):
    """The header of a huge JPEG that is progressive, or has a scan for each colour."""
    data = bytearray(picture("JPEG", progressive=progressive, subsampling=subsampling))
    frame = data.index(b"\xff\xc2\0\x11" if progressive else b"\xff\xc0\0\x11")
    struct.pack_into(">HH", data, frame + 5, height, width)
    scan = data.index(b"\xff\xda\0\x0c")
    if not progressive:
        data[scan : scan + 14] = b"\xff\xda\0\x08\1\1\0\0\x3f\0"
    return bytes(data[: scan + 100])


@pytest.mark.parametrize("progressive", [True, False])
@pytest.mark.parametrize(("subsampling", "limit"), [("4:4:4", 64), ("4:2:0", 128)])
def test_a_jpeg_that_must_be_held_whole_has_a_lower_limit(subsampling, limit, progressive):
    error = refusal(in_scans(15000, 14000, subsampling, progressive))
    assert (error.code, error.limit) == ("too_large", limit)
    assert "progressive" in str(error)
    at_the_limit = in_scans(8000, limit * 125, subsampling, progressive)
    assert refusal(at_the_limit).problem is PhotoProblem.TRUNCATED


SHORT_OF_MEMORY = """
import os, resource, sys
from vision import PhotoError, load_photo
used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20),) * 2)
try:
    load_photo(sys.stdin.buffer.read())
except PhotoError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits a process's memory as Linux does")
def test_a_lack_of_memory_is_not_blamed_on_the_photo():
    command = [sys.executable, "-c", SHORT_OF_MEMORY]
    assert b"more memory" in subprocess.check_output(command, input=in_scans(8000, 8000, "4:4:4"))


def test_the_limit_on_bytes_is_exact():
    largest = picture("JPEG").ljust(MAX_PHOTO_BYTES, b"\0")
    assert load_photo(largest).width == 64
    error = refusal(largest + b"\0")
    assert (error.code, str(error)) == ("too_large", "The file is larger than 50 MB.")


def test_an_error_can_pass_between_processes():
    error = pickle.loads(pickle.dumps(PhotoError(PhotoProblem.TOO_MANY_PIXELS, 64)))
    assert (error.problem, error.limit) == (PhotoProblem.TOO_MANY_PIXELS, 64)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(rng.choice([64, 1200, len(data)]))  # mostly in the headers
        data[at : at + rng.choice([0, 1, 1, 1, 4])] = rng.randbytes(rng.choice([0, 1, 1, 1, 4]))
    return bytes(data)


FUZZ = """
import collections, pickle, sys
from vision import PhotoError, load_photo
outcomes = collections.Counter()
for data in pickle.load(sys.stdin.buffer):
    try:
        photo = load_photo(data)
    except PhotoError as error:
        outcomes[error.code] += 1
    else:
        assert photo.pixels.size and photo.pixels.shape[2] == 3
        outcomes["read"] += 1
print(*sorted(outcomes))
"""


def test_mutated_files_give_a_photo_or_a_refusal_and_no_noise():
    """In a process of its own, where a crash shows and pytest has not reset warning filters."""
    rng = random.Random(7)
    originals = [*map(picture, FORMATS), picture("JPEG", progressive=True)]
    files = [mutated(original, rng) for original in originals for _ in range(60)]
    files.append(claiming("PNG", 12000, 9000))
    result = subprocess.run(
        [sys.executable, "-c", FUZZ], input=pickle.dumps(files), capture_output=True, timeout=300
    )
    assert (result.returncode, result.stderr.decode()) == (0, "")
    assert result.stdout.split() == [b"damaged", b"not_a_picture", b"read", b"too_large"]
