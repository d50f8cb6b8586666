"""`rummy hint`: the move that plays most tiles."""

import sys

import click

from engine import best_move, format_table, format_tiles
from webui.cli.batch import answer_batch
from webui.cli.console import print_json, print_problem
from webui.cli.options import common_options, json_option, rule_options
from webui.referee.settings.options import rules_of
from webui.schema.tables import Options, table_in, tiles_in
from webui.schema.verdicts import BestMove, Position
from webui.words.i18n import _
from webui.words.problems import Problem, impossible_tiles_named


@click.command()
@click.argument("words", metavar="[TABLE]", nargs=-1)
@click.option("--rack", metavar="TILES", help="The tiles on the player's rack.")
@click.option("--not-opened", is_flag=True, help="The player has not opened yet.")
@click.option("--batch", metavar="FILE", help="Solve each line of JSON in FILE, or in - for stdin.")
@rule_options
@json_option
@common_options
def command(
    words: tuple[str, ...],
    rack: str | None,
    not_opened: bool,
    batch: str | None,
    options: Options,
    as_json: bool,
) -> None:
    """Find the move that plays most tiles, as in: hint "R3 R4 R5" --rack "R6 B1 J".

    Without TABLE, the table is empty.
    """
    if (rack is None) == (batch is None) or (words and batch is not None):
        raise click.UsageError('Give either a table and --rack "R6 B1 J", or --batch FILE.')
    if batch is not None:
        sys.exit(answer_batch(batch, options, {"opened": not not_opened}, Position, _most_tiles))
    try:
        table, held = table_in(" ".join(words)), tiles_in(rack or "")
        at = Position.of(options, table=table, rack=held, opened=not not_opened)
        move = _most_tiles(at, tidy=True)
    except Problem as problem:
        sys.exit(print_problem(problem, as_json))
    if as_json:
        print_json(move)
    elif move.play:
        click.echo(_("Play {play}. The table is then {table}", play=move.play, table=move.table))
    else:
        click.echo(_("No tile fits. Draw a tile."))


def _most_tiles(at: Position, *, tidy: bool = False) -> BestMove:
    with impossible_tiles_named():
        move = best_move(at.table, at.rack, rules_of(at), opened=at.opened, tidy=tidy)
    return BestMove(play=format_tiles(move.play), table=format_table(move.table))
