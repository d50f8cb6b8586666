"""Slides examples over views of a tile, and finds how well each correlates at its best place.

This is `cv2.matchTemplate` with `TM_CCOEFF_NORMED`, but each picture's spectrum is taken only once.
"""

import numpy as np

from vision._nets.crops import CROP
from vision._shapes import Array

#: Pixels cut off each side of an example, so that it can slide.
SLIDE = 5

_SIDE, _PLACES = CROP - 2 * SLIDE, 2 * SLIDE + 1
#: For each place, which pixels of a line lie under an example.
_UNDER = (np.tri(_PLACES, CROP, _SIDE - 1) - np.tri(_PLACES, CROP, -1)).astype(np.float32)
#: The inverse Fourier transform of a column, for those places alone.
_INVERSE = np.fft.ifft(np.eye(CROP))[:_PLACES].astype(np.complex64)
#: Keeps a blank picture from correlating with anything.
_FLAT = 1e-3


def patterns(planes: Array) -> Array:
    """Examples as `Views.fits` takes them. The last two axes are those of a crop."""
    inner = planes[..., SLIDE:-SLIDE, SLIDE:-SLIDE]
    inner = inner - inner.mean(axis=(-2, -1), keepdims=True)
    inner /= np.linalg.norm(inner, axis=(-2, -1), keepdims=True) + _FLAT
    return np.asarray(np.fft.rfft2(inner, (CROP, CROP)).conj(), np.complex64)


class Views:
    """The planes of several crops of one tile."""

    def __init__(self, planes: Array) -> None:
        self._spectra = np.fft.rfft2(planes).astype(np.complex64)
        sums, squares = _UNDER @ np.stack([planes, planes**2]) @ _UNDER.T
        self._spreads = np.sqrt(np.maximum(squares - sums**2 / _SIDE**2, 0)) + _FLAT

    def fits(self, examples: Array) -> Array:
        """The highest correlation of each of `patterns`, in any view and at any place."""
        products = examples[..., None, :, :] * self._spectra
        sums = np.fft.irfft(_INVERSE @ products, CROP)[..., :_PLACES]
        return np.asarray((sums / self._spreads).max(axis=(-3, -2, -1)))
