"""The example game, with what the referee says about it."""

from engine import format_table
from engine.teaching.example import PLAYERS, example_game
from webui.referee.teaching.faces import ANIMALS
from webui.referee.teaching.tasks import move_steps
from webui.schema.lessons import ExampleGame, ExampleTurn
from webui.words.i18n import _


def told_example() -> ExampleGame:
    sentences = (
        _("Fox has three eights, in different colours. That is a group, so Fox opens!"),
        _("Frog has no set yet, and draws a tile."),
        _("Owl opens with two sets: three sevens, and a run. The joker is the four."),
        _("Fox has opened, and may now add to any set: one more eight!"),
        _("Now Frog has a run: one, two, three, all blue."),
        _("Owl adds a seven to the group, and a four and a five to the run."),
    )
    turns = (
        ExampleTurn(
            seat=turn.before.to_play,
            message=sentence,
            table=format_table(turn.before.table),
            racks=turn.before.racks,
            steps=move_steps(turn.steps),
        )
        for turn, sentence in zip(example_game(), sentences, strict=True)
    )
    return ExampleGame(
        pictures=ANIMALS[:PLAYERS],
        beginning=_("Fox, Frog and Owl each take nine tiles. Who gets rid of them first?"),
        turns=tuple(turns),
        ending=_("Owl has no tiles left, and wins! Now you try."),
    )
