"""`rummy doctor`: what works on this computer."""

import sys

import click

from engine import Status
from webui.cli.console import Exit, mark, print_json, printable
from webui.cli.options import common_options, data_folder, json_option
from webui.cli.serve import port_option


@click.command()
@port_option
@json_option
@common_options
def command(port: int, as_json: bool) -> None:
    """Say what works on this computer, and how to cure what does not.

    The exit status is 1 if anything is broken. Nothing is changed, and nothing is sent.
    """
    from webui.cli.checkup import Health, checkup

    marks = {
        Health.WORKS: Status.VALID,
        Health.LIMITED: Status.EMPTY,
        Health.BROKEN: Status.INVALID,
    }
    status = Exit.VALID
    for found in checkup(data_folder(), port):
        if as_json:
            print_json({"check": found.check, "status": found.health, "message": found.message})
        else:
            click.echo(f"{mark(marks[found.health])} {printable(found.message)}")
        if found.health is Health.BROKEN:
            status = Exit.OTHER_VERDICT
    sys.exit(status)
