"""Typefaces, found through the Debian packages that `training/fonts-*.txt` list."""

import re
import shutil
import subprocess
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.render.paint import Array, Rng, pick, to_floats, trimmed

PICTURE_FONTS = re.compile("symbola|emoji|icons|awesome", re.IGNORECASE)
# No maker prints tiles in hairlines or outlines; the last two hold dingbats and Greek.
UNFIT = re.compile("ital|obli|thin|light|hair|outline|tamil|math|D050000L|Symbols", re.IGNORECASE)
EM = 64


class MissingFonts(RuntimeError):
    """A font package that the renderer needs is not installed."""


@cache
def _packages(held_out: bool) -> dict[str, list[str]]:
    listing = Path(__file__).parents[1] / f"fonts-{'held-out' if held_out else 'trained'}.txt"
    advice = f"Install the fonts: xargs apt-get install -y < training/{listing.name}"
    if shutil.which("dpkg") is None:
        raise MissingFonts(f"The renderer needs Debian or Ubuntu. {advice}")
    found = {}
    for package in listing.read_text(encoding="utf-8").split():
        done = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
        found[package] = sorted(f for f in done.stdout.splitlines() if f.endswith((".ttf", ".otf")))
        if not found[package]:
            raise MissingFonts(f"{package} is missing. {advice}")
    return found


@cache
def families(held_out: bool) -> list[list[str]]:
    """The font files that have digits, by package."""
    return [
        [file for file in files if not UNFIT.search(Path(file).name)]
        for package, files in _packages(held_out).items()
        if not PICTURE_FONTS.search(package)
    ]


def picture_font(package: str, held_out: bool) -> str:
    return _packages(held_out)[package][-1]


def random_font(rng: Rng, held_out: bool) -> str:
    # Packages with many files hold the commonest designs, so they get a little more weight.
    options = families(held_out)
    weights = np.sqrt([len(files) for files in options])
    return pick(rng, options[rng.choice(len(options), p=weights / weights.sum())])


@cache
def _font(file: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, EM)


@lru_cache(maxsize=16384)
def _drawn(file: str, text: str) -> Array:
    canvas = Image.new("L", (EM * (len(text) + 1), EM * 2))
    ImageDraw.Draw(canvas).text((EM // 3, EM * 1.4), text, fill=255, font=_font(file), anchor="ls")
    pixels = np.asarray(canvas)
    return trimmed(pixels).copy()


def lettering(file: str, text: str) -> Array:
    """The text as a tightly cut mask."""
    return to_floats(_drawn(file, text))
