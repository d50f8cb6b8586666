"""`rummy serve`: the page."""

import sys
import webbrowser
from contextlib import closing, suppress
from functools import partial
from io import StringIO
from threading import Thread

import click

from webui.cli.console import print_problem
from webui.cli.options import common_options, data_folder
from webui.words.i18n import _
from webui.words.problems import Problem

DEFAULT_PORT = 8642

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"0 takes any free port. [default: {DEFAULT_PORT}]",
)


@click.command()
@port_option
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--phone", is_flag=True, help="Also let paired phones in, by HTTPS on port N+1.")
@click.option("--host", metavar="H", help="The address for phones. [default: on your network]")
@common_options
def command(port: int, no_browser: bool, phone: bool, host: str | None) -> None:
    """Serve the page on this computer, or open it if it is being served already."""
    from webui.server.program import Program, ask, is_running
    from webui.server.serving import LOOPBACK, listen, make_server

    try:
        listener = listen(port)
    except Problem as problem:
        if problem.code != "port_in_use" or not is_running(port, data_folder()):
            sys.exit(print_problem(problem))
        url = f"http://{LOOPBACK}:{port}/"
        click.echo(_("Rummy Referee is already running at {url}", url=url))
        if phone and (link := ask(port, "PUT", "/api/phone").get("link")):
            _print_pairing(link, f"{url}phone")
        if not no_browser:
            webbrowser.open(f"{url}phone" if phone else url)
        return

    from webui.server.app import create_app
    from webui.server.phones.port import PhonePort

    app = create_app(data_folder())
    server = make_server(app)
    again = ["serve", "--data", str(data_folder()), "--port", str(port or DEFAULT_PORT)]
    app.extensions["program"] = Program(
        [*again, "--host", host] if host else again,
        stop=partial(setattr, server, "should_exit", True),
    )
    taken = listener.getsockname()[1]
    url = f"http://{LOOPBACK}:{taken}/"
    phone_port = PhonePort(app, taken + 1, host, any_port=port == 0)
    with suppress(KeyboardInterrupt), listener, closing(phone_port):
        try:
            phone_port.reopen()
            if phone:
                phone_port.open()
        except Problem as problem:
            sys.exit(print_problem(problem))
        click.echo(_("Rummy Referee is ready at {url} (Ctrl+C stops it)", url=url))
        if phone and phone_port.link:
            _print_pairing(phone_port.link, f"{url}phone")
        if not no_browser:
            first = f"{url}phone" if phone else url
            # Some browsers keep the caller waiting until they are closed.
            Thread(target=webbrowser.open, args=[first], daemon=True).start()
        server.run([listener])


def _print_pairing(link: str, page: str) -> None:
    import segno

    click.echo(_("To pair a phone, open {link}", link=link))
    code = StringIO()
    segno.make_qr(link, error="m").terminal(code, compact=True)
    with suppress(UnicodeEncodeError):
        code.getvalue().encode(sys.stdout.encoding or "ascii")
        if sys.stdout.isatty():
            # The blocks are the code's light parts, whatever the terminal's own colours.
            for line in code.getvalue().splitlines():
                click.secho(line, fg="bright_white", bg="black")
    click.echo(_("The phone will warn you. The code and what to tap are at {page}", page=page))
    click.echo(
        _(
            "If the computer's firewall asks, allow Python. "
            "On Windows, allow public networks too: it calls every new Wi-Fi public."
        )
    )
