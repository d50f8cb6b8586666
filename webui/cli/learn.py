"""`rummy learn`: a family's own tiles, from one photo."""

import sys
from dataclasses import replace

import click

from webui.cli.console import Exit, print_json, print_problem, printable
from webui.cli.files import photo_file
from webui.cli.options import common_options, data_folder, json_option
from webui.storage.boxes import Shelf, checked_name, shelf
from webui.words.i18n import _
from webui.words.problems import Problem


@click.command()
@click.argument("name")
@click.argument("photo")
@json_option
@common_options
def command(name: str, photo: str, as_json: bool) -> None:
    """Learn your own tiles from one photo, and store them as NAME.

    Lay out a row for each colour, from 1 up, and the jokers below. A tile that is missing or
    misplaced is named and left out; the rest is stored, and the exit status is 1. If NAME
    already has such a tile, it stays as it was. Its corrections always stay.
    """
    from vision import Reader
    from webui.referee.boxes.learning import learn_and_store

    shelf.set(Shelf(data_folder()))
    try:
        name = checked_name(name)
        answer = learn_and_store(Reader(), photo_file(photo), name)
    except Problem as problem:
        sys.exit(print_problem(problem, as_json, photo=photo))
    if as_json:
        print_json(replace(answer, photo=photo))
    else:
        click.echo(answer.message)
        usage = _('Choose them under “For grown-ups”, or with --tiles "{name}".', name=name)
        click.echo(printable(usage))
    sys.exit(Exit.OTHER_VERDICT if answer.missing or answer.misplaced else Exit.VALID)
