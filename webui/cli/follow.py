"""`rummy follow`: a whole game from a video, a camera or a saved game, turn by turn."""

import sys
from pathlib import Path

import click

from webui.cli.console import print_problem
from webui.cli.options import common_options, json_option, rule_options
from webui.schema.tables import Options
from webui.words.problems import Problem


@click.command()
@click.argument("source", metavar="VIDEO-OR-CAMERA")
@click.option("--players", metavar="A,B,C", help="Their names, in turn order.")
@click.option("--draw", type=Path, metavar="FILE.mp4", help="Write a video of what was seen.")
@rule_options
@json_option
@common_options
def command(
    source: str, players: str | None, draw: Path | None, options: Options, as_json: bool
) -> None:
    """Follow a game from before or just after the deal, and tell each turn and who won.

    Name a video file, a camera by its number (0 is the first), or a game that a page has saved,
    which knows its own rules and players. It asks nothing and stores nothing. Ctrl+C stops it.
    """
    from webui.cli.following import follow

    try:
        sys.exit(follow(source, players, draw, options, as_json))
    except Problem as problem:
        sys.exit(print_problem(problem, as_json, photo=source))
