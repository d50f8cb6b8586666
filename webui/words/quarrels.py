"""What the referee says about a quarrel: the cure, kindly; or that it is not sure."""

from collections.abc import Callable

from engine.play.account import Foul, Quarrel
from webui.words.i18n import _


def quarrel_sentence(quarrel: Quarrel, name_of: Callable[[int], str]) -> str:
    if quarrel.seat is None:
        return _("I am not sure what happened there. Shall we watch the replay?")
    name, other = name_of(quarrel.seat), name_of(quarrel.to_play)
    return {
        Foul.SECOND_DRAW: _("{name}, one tile is enough. Put one back on the pile.", name=name),
        Foul.DRAW_AFTER_PLAYING: _(
            "{name}, you have played, so you need not draw. Put that tile back.", name=name
        ),
        Foul.OUT_OF_TURN: _("{name}, {other} goes first. Put that back.", name=name, other=other),
        Foul.TILE_TAKEN: _("{name}, that tile stays on the table. Put it back.", name=name),
        Foul.PEEK: _("{name}, the tile that you look at is yours. Take it again.", name=name),
    }[quarrel.foul]


def quarrel_rule(foul: Foul) -> str:
    return {
        Foul.SECOND_DRAW: _("In a turn you draw only one tile."),
        Foul.DRAW_AFTER_PLAYING: _("In a turn you either play or draw, never both."),
        Foul.OUT_OF_TURN: _("Everyone plays in turn."),
        Foul.TILE_TAKEN: _("A tile on the table never goes back to a rack."),
        Foul.PEEK: _("The pile stays face down."),
    }[foul]
