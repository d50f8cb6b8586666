"""From the bytes of a photo to the sets of tiles lying in it. Knows no rule of the game."""

from vision._box.learn import LearnError, Learning
from vision._box.stored import LearnedBox
from vision._layout import Advice, Doubt, Layout, SeenSet, SeenTile
from vision._nets.runtimes import onnx_runtime_fault
from vision._photo.errors import PhotoError, PhotoErrorCode, PhotoProblem
from vision._photo.loading import MAX_PHOTO_BYTES, Photo, load_photo
from vision._reader import Reader
from vision._watch.map import Rack, find_racks
from vision._watch.observations import Observation, PileMoved, Reach, TilesMoved, Unseen
from vision._watch.observer import REVISED_FOR
from vision._watch.reaches import Arm
from vision._watch.watcher import Activity, Sight, Watcher

__all__ = [
    "MAX_PHOTO_BYTES",
    "REVISED_FOR",
    "Activity",
    "Advice",
    "Arm",
    "Doubt",
    "Layout",
    "LearnError",
    "LearnedBox",
    "Learning",
    "Observation",
    "Photo",
    "PhotoError",
    "PhotoErrorCode",
    "PhotoProblem",
    "PileMoved",
    "Rack",
    "Reach",
    "Reader",
    "SeenSet",
    "SeenTile",
    "Sight",
    "TilesMoved",
    "Unseen",
    "Watcher",
    "find_racks",
    "load_photo",
    "onnx_runtime_fault",
]
