"""What a finished game gives each player to keep."""

from engine import Tiles
from engine.teaching.lessons import Lesson
from webui.schema.model import Model


class NamedLesson(Model):
    lesson: Lesson
    title: str


class Recap(Model):
    """For the adult."""

    #: The tiles of the best move, and what it did.
    best_tiles: Tiles
    best: str
    mistakes: tuple[str, ...]
    lesson: NamedLesson | None


class Keepsake(Model):
    name: str
    picture: str
    #: None for a guest, who has no stickers and no tally.
    child: int | None
    won: bool
    praise: str
    #: The sets that it is about, and those of their tiles that were the player's own.
    sets: tuple[Tiles, ...]
    own: Tiles
    #: Earned for the first time in this game.
    stickers: tuple[NamedLesson, ...]
    games: int
    wins: int
    recap: Recap


class Keepsakes(Model):
    players: tuple[Keepsake, ...]
