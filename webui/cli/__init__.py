"""The `rummy` command. Each subcommand is the `command` of the module with its name.

A module imports `vision` and Flask inside its function, so that `--help` and `check` start fast.
"""

from importlib import import_module

import click

from webui.cli.console import prepare_console
from webui.cli.options import common_options

COMMANDS = (
    "check",
    "doctor",
    "follow",
    "hint",
    "learn",
    "read",
    "serve",
    "watch",
)


@click.group(
    commands={name: import_module(f"webui.cli.{name}").command for name in COMMANDS},
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rummy-referee")
@common_options
def rummy() -> None:
    """A referee for RUMMY for KIDS, played with real tiles.

    Exit status: 0 for valid or done, 1 for any other verdict, 2 for input that could not be used.
    """


def main() -> None:
    prepare_console()
    rummy(prog_name="rummy")
