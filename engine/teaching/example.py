"""The rule sheet's example game. Its round is the first here; a second leads to a winner."""

from dataclasses import dataclass

from engine._rules.notation import parse_table
from engine._rules.rules import KIDS
from engine.play.events import Settings
from engine.play.game import Game, start
from engine.play.story import Step, play_out

PLAYERS = 3
#: The table after each turn; `None` is a draw.
_TURNS = (
    "R8 B8 Y8",
    None,
    "R8 B8 Y8 | R7 G7 B7 | Y2 Y3 J",
    "R8 B8 Y8 G8 | R7 G7 B7 | Y2 Y3 J",
    "R8 B8 Y8 G8 | R7 G7 B7 | Y2 Y3 J | B1 B2 B3",
    "R8 B8 Y8 G8 | R7 G7 B7 Y7 | Y2 Y3 J | B1 B2 B3 B4 B5",
)


@dataclass(frozen=True, slots=True)
class Turn:
    before: Game
    after: Game
    steps: tuple[Step, ...]


def example_game() -> list[Turn]:
    """Played by the referee's own rules, so it cannot show a turn that they forbid."""
    game, turns = start(Settings(rules=KIDS, players=PLAYERS)), []
    for table in _TURNS:
        _verdict, event = game.play(parse_table(table)) if table else game.draw()
        assert event
        before, game = game, game.apply(event)
        turns.append(Turn(before, game, play_out(before.table, game.table)))
    return turns
