"""The children and their progress."""

from functools import partial
from typing import Annotated

from engine import Reason
from engine.teaching.lessons import Lesson
from webui.schema.model import Model, Parsed
from webui.schema.parsing import counted

#: Hints a day. Beyond this, a limit is no limit.
HIGHEST_HINT_LIMIT = 99
#: In the place of a hint limit that a change does not name. None takes the limit away.
UNCHANGED = -1

HintLimit = Annotated[int, Parsed(int, partial(counted, "hint_limit", HIGHEST_HINT_LIMIT))]


class NewChild(Model):
    name: str
    picture: str = ""


class ChildChange(Model):
    hint_limit: HintLimit | None = UNCHANGED
    name: str | None = None
    little: bool | None = None
    small_hand: bool | None = None


class MistakeMade(Model):
    reason: Reason
    made: int
    due: int
    message: str


class Profile(Model):
    id: int
    name: str
    picture: str
    stars: dict[Lesson, int]
    mastered: tuple[Lesson, ...]
    #: The lessons that the child has put to use in a finished game.
    stickers: tuple[Lesson, ...]
    puzzle_level: int
    mistakes: tuple[MistakeMade, ...]
    hint_limit: int | None
    hints_today: int
    hints_left: int | None
    #: Is nudged unasked, and spoken to more slowly.
    little: bool = False
    #: As a little one, takes fewer tiles: a house rule.
    small_hand: bool = False
    #: The lesson that comes next, and for the adult, a sentence on how the child stands.
    next: Lesson | None
    outlook: str


class Profiles(Model):
    children: tuple[Profile, ...]
