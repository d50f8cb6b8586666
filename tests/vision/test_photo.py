"""Every form of a photo gives the pixels of the clean one."""

import struct
from io import BytesIO

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from vision import Photo, load_photo

# Six flat patches in the colours of inks and wood: no turn or mirror maps them onto themselves.
INKS = np.array(
    [
        [(200, 30, 40), (30, 80, 190), (40, 150, 70)],
        [(235, 190, 40), (25, 25, 25), (225, 200, 160)],
    ],
    np.uint8,
)
CLEAN = Image.fromarray(INKS).resize((96, 64), Image.Resampling.NEAREST)

# Display P3's red, green and blue as XYZ under D50, and sRGB's, as ICC profiles hold them.
P3 = np.array([(0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)])
SRGB = np.array([(0.4361, 0.2225, 0.0139), (0.3851, 0.7169, 0.0971), (0.1431, 0.0606, 0.7141)])
BT2020 = np.array([(0.6735, 0.2790, -0.0019), (0.1657, 0.6753, 0.0300), (0.1250, 0.0456, 0.7969)])


def save(image, file_format, **options):
    file = BytesIO()
    if file_format == "HEIF":
        pillow_heif.from_pillow(image).save(file, quality=90, **options)
    else:
        image.save(file, file_format, quality=95, **options)
    return file.getvalue()


def profile_of(primaries):
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, colour in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(v * 65536) for v in colour))
    return bytes(profile)


def in_gamut(primaries):
    return ImageCms.profileToProfile(
        CLEAN, BytesIO(profile_of(SRGB)), BytesIO(profile_of(primaries))
    )


def without_profile(image):
    return Image.fromarray(np.asarray(image))


def exif(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    return tags.tobytes()


def colour_error(photo, expected=INKS):
    rows, columns = photo.pixels.shape[:2]
    centres = photo.pixels[rows // 4 :: rows // 2, columns // 6 :: columns // 3, ::-1]
    return np.abs(centres.astype(int) - expected).max()


def assert_clean(photo):
    assert (photo.width, photo.height) == CLEAN.size
    assert (photo.pixels.shape, photo.pixels.dtype) == ((64, 96, 3), np.uint8)
    assert photo.pixels.flags.c_contiguous and photo.pixels.flags.writeable
    assert colour_error(photo) <= 5


def deep_heic():
    file = BytesIO()
    deep = np.asarray(CLEAN).astype(np.uint16) * 257
    pillow_heif.from_bytes("RGB;16", CLEAN.size, deep.tobytes()).save(file, quality=90)
    return file.getvalue()


def deep_png():
    return cv2.imencode(".png", np.asarray(CLEAN)[..., ::-1].astype(np.uint16) * 257)[1].tobytes()


FORMS = {
    "jpeg": lambda: save(CLEAN, "JPEG"),
    "progressive": lambda: save(CLEAN, "JPEG", progressive=True),
    "cmyk": lambda: save(CLEAN.convert("CMYK"), "JPEG"),
    "motion photo": lambda: save(CLEAN, "JPEG") + b"\0\0\0\x18ftypmp42" + b"\xff\xda\7" * 999,
    "second picture": lambda: save(CLEAN, "MPO", save_all=True, append_images=[CLEAN.rotate(180)]),
    "stray bytes": lambda: save(CLEAN, "JPEG").replace(b"\xff\xda", b"\0\0\0\xff\xda"),
    "broken exif": lambda: save(CLEAN, "JPEG", exif=b"Exif\0\0nonsense"),
    "no such orientation": lambda: save(CLEAN, "JPEG", exif=exif(9)),
    "broken profile": lambda: save(CLEAN, "JPEG", icc_profile=b"nonsense"),
    "unfit profile": lambda: save(CLEAN.convert("CMYK"), "JPEG", icc_profile=profile_of(P3)),
    "heic": lambda: save(CLEAN, "HEIF"),
    "heic 10-bit": deep_heic,
    "png": lambda: save(CLEAN, "PNG"),
    "png alpha": lambda: save(CLEAN.convert("RGBA"), "PNG"),
    "png palette": lambda: save(CLEAN.quantize(), "PNG"),
    "png 16-bit": deep_png,
    "webp": lambda: save(CLEAN, "WEBP"),
    "webp lossless": lambda: save(CLEAN, "WEBP", lossless=True),
    "avif": lambda: save(CLEAN, "AVIF"),
    "gif": lambda: save(CLEAN, "GIF"),
    "bmp": lambda: save(CLEAN, "BMP"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_photo_in_silence(form, capfd):
    assert_clean(load_photo(FORMS[form]()))
    assert capfd.readouterr() == ("", "")


# How a camera stores an upright scene under each EXIF orientation.
STORED = {
    1: lambda scene: scene,
    2: np.fliplr,
    3: lambda scene: np.rot90(scene, 2),
    4: np.flipud,
    5: lambda scene: scene.swapaxes(0, 1),
    6: np.rot90,
    7: lambda scene: np.rot90(scene, 2).swapaxes(0, 1),
    8: lambda scene: np.rot90(scene, -1),
}


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("file_format", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF"])
def test_every_orientation_comes_out_upright(file_format, orientation):
    stored = Image.fromarray(STORED[orientation](np.asarray(CLEAN)))
    assert_clean(load_photo(save(stored, file_format, exif=exif(orientation))))


@pytest.mark.parametrize("file_format", ["JPEG", "HEIF", "PNG", "WEBP"])
def test_a_wide_gamut_profile_is_applied(file_format):
    wide = without_profile(in_gamut(P3))
    assert colour_error(load_photo(save(wide, file_format))) > 20
    assert colour_error(load_photo(save(wide, file_format, icc_profile=profile_of(P3)))) <= 8


@pytest.mark.parametrize(("number", "primaries"), [(12, P3), (9, BT2020)])
def test_a_heic_may_name_its_gamut_by_number(number, primaries):
    data = save(without_profile(in_gamut(primaries)), "HEIF", color_primaries=number, chroma=444)
    assert colour_error(load_photo(data)) <= 10


@pytest.mark.parametrize("profile", [None, profile_of(SRGB)], ids=["plain", "srgb"])
def test_an_srgb_jpeg_is_what_opencv_sees(profile):
    data = save(CLEAN, "JPEG", icc_profile=profile)
    expected = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    assert cv2.absdiff(load_photo(data).pixels, expected).max() <= 1


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_see_through_lies_on_white(mode):
    clear = Image.new("RGBA", (8, 8), (0, 0, 0, 0))
    image = clear.quantize() if mode == "P" else clear.convert(mode)
    assert (load_photo(save(image, "PNG")).pixels == 255).all()


@pytest.mark.parametrize(("dtype", "scale"), [(np.uint8, 1), (np.uint16, 257)])
def test_grey_keeps_its_levels(dtype, scale):
    grey = np.asarray(CLEAN.convert("L"))
    photo = load_photo(save(Image.fromarray(grey.astype(dtype) * scale), "PNG"))
    assert (photo.pixels == grey[..., None]).all()


@pytest.mark.parametrize(
    ("file_format", "size", "reduced"),
    [
        ("JPEG", (3799, 64), (3799, 64)),
        ("JPEG", (4033, 65), (2017, 33)),
        ("JPEG", (16320, 64), (2040, 8)),
        ("JPEG", (32000, 96), (2000, 6)),
        ("PNG", (4032, 64), (2016, 32)),
        ("PNG", (8064, 64), (2016, 16)),
    ],
)
def test_a_large_photo_is_reduced_and_keeps_its_own_size(file_format, size, reduced):
    stored = CLEAN.resize(size, Image.Resampling.NEAREST).transpose(Image.Transpose.ROTATE_90)
    photo = load_photo(save(stored, file_format, exif=exif(6), subsampling=0))
    assert (photo.width, photo.height) == size
    assert photo.pixels.shape[1::-1] == reduced
    assert colour_error(photo) <= 5


def test_a_frame_is_a_photo():
    assert_clean(Photo.from_pixels(np.asarray(CLEAN)[..., ::-1]))


@pytest.mark.parametrize(
    "frame", [np.zeros((4, 4), np.uint8), np.zeros((4, 4, 3)), np.zeros((0, 4, 3), np.uint8)]
)
def test_a_frame_of_another_shape_is_refused(frame):
    with pytest.raises(ValueError, match="must be uint8 of shape"):
        Photo.from_pixels(frame)
