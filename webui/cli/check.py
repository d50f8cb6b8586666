"""`rummy check`: the verdict on a typed table or turn."""

import sys
from functools import partial

import click

from webui.cli.batch import answer_batch
from webui.cli.console import print_problem, print_verdict
from webui.cli.options import common_options, json_option, rule_options
from webui.referee.tables.verdicts import check
from webui.schema.tables import Options, table_in
from webui.schema.verdicts import CheckRequest
from webui.words.problems import Problem

#: Finding a fix takes several times as long as judging, and only the pages draw one.
_check = partial(check, mend=False)


@click.command()
@click.argument("words", metavar="TABLE", nargs=-1)
@click.option("--before", metavar="TABLE", help="Judge the turn that began with this table.")
@click.option("--not-opened", is_flag=True, help="The player had not opened before this turn.")
@click.option("--batch", metavar="FILE", help="Judge each line of JSON in FILE, or in - for stdin.")
@rule_options
@json_option
@common_options
def command(
    words: tuple[str, ...],
    before: str | None,
    not_opened: bool,
    batch: str | None,
    options: Options,
    as_json: bool,
) -> None:
    """Judge a typed table, such as "R3 R4 R5 | B7 G7 J".

    A tile is R, B, G, Y (yellow or orange) or K (black) and a number, or J for a joker.
    """
    if bool(words) == (batch is not None):
        raise click.UsageError('Give either a table, such as "R3 R4 R5", or --batch FILE.')
    if batch is not None:
        flags = {"before": before, "opened": not not_opened}
        sys.exit(answer_batch(batch, options, flags, CheckRequest, _check))
    try:
        table, earlier = table_in(" ".join(words)), None if before is None else table_in(before)
        asked = CheckRequest.of(options, table=table, before=earlier, opened=not not_opened)
        sys.exit(print_verdict(_check(asked), as_json))
    except Problem as problem:
        sys.exit(print_problem(problem, as_json))
