"""From the bytes of a photo to the sets of tiles lying in it. Knows no rule of the game."""

from vision._box.learn import LearnError, Learning
from vision._box.stored import LearnedBox
from vision._layout import Advice, Doubt, Layout, SeenSet, SeenTile
from vision._photo.errors import PhotoError, PhotoErrorCode, PhotoProblem
from vision._photo.loading import MAX_PHOTO_BYTES, Photo, load_photo
from vision._reader import Reader
from vision._watch.changes import Change
from vision._watch.pile import Pile
from vision._watch.reaches import Reach
from vision._watch.watcher import Activity, Sight, Watcher

__all__ = [
    "MAX_PHOTO_BYTES",
    "Activity",
    "Advice",
    "Change",
    "Doubt",
    "Layout",
    "LearnError",
    "LearnedBox",
    "Learning",
    "Photo",
    "PhotoError",
    "PhotoErrorCode",
    "PhotoProblem",
    "Pile",
    "Reach",
    "Reader",
    "SeenSet",
    "SeenTile",
    "Sight",
    "Watcher",
    "load_photo",
]
