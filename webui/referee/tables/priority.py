"""Who gets a reader first when all are busy."""

from enum import IntEnum


class Priority(IntEnum):
    TURN = 0  # a child has tapped Done; has a waiting room that photos cannot fill
    PHOTO = 1
    FRAME = 2  # never waits, because a newer frame is on its way
