"""`rummy hint`: the move that plays most tiles."""

import sys

import click

from engine import best_move, format_table, format_tiles
from webui.cli.batch import answer_batch
from webui.cli.console import print_json, print_problem
from webui.cli.options import common_options, json_option, rule_options
from webui.referee.position import impossible_tiles_named, position_from
from webui.referee.verdicts import Json
from webui.schema.fields import Fields
from webui.words.i18n import _
from webui.words.problems import Problem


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
    options: Fields,
    as_json: bool,
) -> None:
    """Find the move that plays most tiles, as in: hint "R3 R4 R5" --rack "R6 B1 J".

    Without TABLE, the table is empty.
    """
    if (rack is None) == (batch is None) or (words and batch is not None):
        raise click.UsageError('Give either a table and --rack "R6 B1 J", or --batch FILE.')
    fields = {**options, "opened": not not_opened}
    if batch is not None:
        sys.exit(answer_batch(batch, fields, _most_tiles))
    try:
        move = _most_tiles({**fields, "table": " ".join(words), "rack": rack}, tidy=True)
    except Problem as problem:
        sys.exit(print_problem(problem, as_json))
    if as_json:
        print_json(move)
    elif move["play"]:
        click.echo(_("Play {play}. The table is then {table}", **move))
    else:
        click.echo(_("No tile fits. Draw a tile."))


def _most_tiles(fields: Fields, *, tidy: bool = False) -> Json:
    at = position_from(fields)
    with impossible_tiles_named():
        move = best_move(at.table, at.rack, at.rules, opened=at.opened, tidy=tidy)
    return {"play": format_tiles(move.play), "table": format_table(move.table)}
