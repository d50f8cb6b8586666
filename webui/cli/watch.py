"""`rummy watch`: the verdict on a video or a camera, each time the table comes to rest."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from webui.cli.console import print_problem, print_verdict
from webui.cli.options import common_options, json_option, rule_options
from webui.referee.settings.options import box_of, rules_of
from webui.schema.tables import Options
from webui.words.i18n import _
from webui.words.problems import Problem

if TYPE_CHECKING:
    from webui.schema.readings import PhotoReading


@click.command()
@click.argument("source", metavar="VIDEO-OR-CAMERA")
@rule_options
@json_option
@common_options
def command(source: str, options: Options, as_json: bool) -> None:
    """Judge the table each time it comes to rest with different tiles.

    Name a video file, or a camera by its number: 0 is the first. Ctrl+C stops it.
    """
    try:
        with suppress(KeyboardInterrupt):
            for number, reading in enumerate(_readings(source, options)):
                if not as_json:
                    heading = _("After {seconds} s", seconds=f"{reading.seconds:.1f}")
                    click.secho(("\n" if number else "") + heading, bold=True)
                print_verdict(reading, as_json)
    except Problem as problem:
        status = print_problem(problem, as_json, photo=source)
        sys.exit(0 if problem.code == "ended_early" else status)  # such a video is whole


def _readings(source: str, options: Options) -> Iterator["PhotoReading"]:
    from vision import Reader, Watcher
    from webui.cli.video import watched
    from webui.referee.tables.readings import photo_reading

    rules = rules_of(options)
    read = partial(Reader().read, inks=rules.inks, box=box_of(options))
    for seconds, photo, sight, started in watched(source, read, Watcher()):
        if sight.layout and sight.changed:
            reading = photo_reading(photo, sight.layout, rules, source, started)
            yield replace(reading, seconds=round(seconds, 2))
