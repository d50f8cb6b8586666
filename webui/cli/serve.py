"""`rummy serve`: the page."""

import sys
import webbrowser
from contextlib import suppress
from threading import Thread

import click

from webui.cli.console import print_problem
from webui.cli.options import common_options, data_folder
from webui.i18n import _
from webui.problems import Problem

DEFAULT_PORT = 8642


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"0 takes any free port. [default: {DEFAULT_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@common_options
def command(port: int, no_browser: bool) -> None:
    """Serve the page on this computer."""
    from webui.app import create_app
    from webui.server import LOOPBACK, listen, make_server

    try:
        listener = listen(port)
        server = make_server(create_app(data_folder()))
    except Problem as problem:
        sys.exit(print_problem(problem))
    url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    with suppress(KeyboardInterrupt):
        click.echo(_("Rummy Referee is ready at {url} (Ctrl+C stops it)", url=url))
        if not no_browser:
            # Some browsers keep the caller waiting until they are closed.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.run([listener])
