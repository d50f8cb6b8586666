"""Tesseract's second opinion on numbers that the network is unsure of, in one call a photo."""

import csv
import shutil

import cv2
import numpy as np
from PIL import Image

from vision._nets import nets
from vision._nets.classify import Guesses, normalised
from vision._nets.crops import straighten
from vision._shapes import Array

#: A number less likely than this gets a second opinion.
UNSURE = 0.9
#: How many times likelier Tesseract makes its number. It fails on the same tiles as the network,
#: so it may tip a balance but never overturn a clear reading.
WEIGHT = 3.0
#: Pixels along one tile on the sheet, and of white around it.
SIDE, MARGIN = 64, 16
TIMEOUT_SECONDS = 10
DIGITS_ONLY = "--psm 6 -c tessedit_char_whitelist=0123456789"


def in_black_and_white(crop: Array) -> Array:
    """A tile's number, black on white, without its edges, pip or logo."""
    lab = cv2.cvtColor(crop, cv2.COLOR_BGR2Lab).astype(np.float32)
    distance = np.linalg.norm(lab - np.median(lab, axis=(0, 1)), axis=2).clip(0, 255)
    ink = cv2.threshold(distance.astype(np.uint8), 0, 1, cv2.THRESH_OTSU)[1]
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    x, y, width, height, _ = stats.T
    inner = (x > 0) & (y > 0) & (x + width < len(crop)) & (y + height < len(crop))
    digits = inner & (height > 0.7 * height[inner].max(initial=0))
    page = np.where(digits[labels], 0, 255).astype(np.uint8)
    return np.pad(page, MARGIN, constant_values=255)


def read_numbers(pixels: Array, frames: Array) -> list[int | None]:
    """The number on each upright tile; None where Tesseract reads none, fails or is missing."""
    numbers: list[int | None] = [None] * len(frames)
    if not len(frames) or shutil.which("tesseract") is None:
        return numbers
    import pytesseract  # slow to load, and most photos never need it

    crops = straighten(pixels, frames, SIDE, round(SIDE * 1.04))
    sheet = Image.fromarray(np.vstack([in_black_and_white(crop) for crop in crops]))
    try:
        # Not `image_to_data`: it first asks the version, with no timeout, and exits on an odd one.
        table = pytesseract.run_and_get_output(
            sheet, "tsv", config=f"-c tessedit_create_tsv=1 {DIGITS_ONLY}", timeout=TIMEOUT_SECONDS
        )
        for word in csv.DictReader(table.splitlines(), delimiter="\t", restval=""):
            if word["text"].isdecimal() and 0 < int(word["text"]) < nets.SYMBOLS:
                middle = int(word["top"]) + int(word["height"]) // 2
                numbers[middle // (SIDE + 2 * MARGIN)] = int(word["text"])
    except (RuntimeError, OSError, ValueError, LookupError, csv.Error):
        return [None] * len(frames)
    return numbers


def with_second_opinion(pixels: Array, guesses: Guesses) -> Array:
    """The symbol chances, once Tesseract has looked at the unsure ones."""
    symbols = guesses.symbols.copy()
    chances = symbols.sum(axis=2)
    # It knows no jokers, and whether a tile is a 6 or a 9 depends on which way it is shown.
    either_way = chances[:, 6] + chances[:, 9]
    unsure = (np.maximum(chances.max(axis=1), either_way) < UNSURE) & (chances[:, 0] < 0.2)
    asked = np.flatnonzero(unsure)
    for index, number in zip(asked, read_numbers(pixels, guesses.frames[asked]), strict=True):
        if number is not None:
            symbols[index, [6, 9] if number in (6, 9) else [number]] *= WEIGHT
    return normalised(symbols)
