"""From the bytes of a photo to the sets of tiles lying in it. Knows no rule of the game."""

from vision._box import LearnedBox
from vision._layout import Advice, Doubt, Layout, SeenSet, SeenTile
from vision._learn import LearnError, Learning
from vision._photo import MAX_PHOTO_BYTES, Photo, load_photo
from vision._photo_error import PhotoError, PhotoErrorCode, PhotoProblem
from vision._reader import Reader
from vision._watch import Activity, Sight, Watcher

__all__ = [
    "MAX_PHOTO_BYTES",
    "Activity",
    "Advice",
    "Doubt",
    "Layout",
    "LearnError",
    "LearnedBox",
    "Learning",
    "Photo",
    "PhotoError",
    "PhotoErrorCode",
    "PhotoProblem",
    "Reader",
    "SeenSet",
    "SeenTile",
    "Sight",
    "Watcher",
    "load_photo",
]
