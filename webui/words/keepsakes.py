"""What is said at the end of a game."""

from engine import Reason
from engine.teaching.lessons import Lesson
from engine.teaching.review import Feat, Play, Praise
from webui.words.i18n import _, ngettext
from webui.words.lessons import mistake_name, title


def praise(earned: Praise) -> str:
    n = earned.count
    return {
        Feat.FREED_JOKER: _("You freed a joker!"),
        Feat.SPLIT: _("You split a run to make room!"),
        Feat.BORROWED: _("You borrowed a tile for a new set!"),
        Feat.BIG_MOVE: _("You played {n} tiles in one go!", n=n),
        Feat.ADDED: _("You found a place for your tile in a set!"),
        Feat.JOKER: _("You put your joker to work!"),
        Feat.RUN: _("You found a run!"),
        Feat.GROUP: _("You found a group!"),
        Feat.LAID: ngettext("You played {n} tile!", "You played {n} tiles!", n),
        Feat.KEPT_LOOKING: _("You kept looking for a set. That is how you find one!"),
        Feat.WAITED: _("You waited nicely for your turn!"),
        Feat.JOINED_IN: _("Thank you for playing!"),
    }[earned.feat]


def best_move(play: Play | None) -> str:
    if play is None:
        return _("No tiles were played.")
    tiles = ngettext("{n} tile", "{n} tiles", len(play.story.played))
    return " · ".join([tiles, *(title(lesson) for lesson in Lesson if lesson in play.skills)])


def mistake_count(reason: Reason, count: int) -> str:
    return " · ".join([mistake_name(reason), ngettext("{n} time", "{n} times", count)])
