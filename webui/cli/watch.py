"""`rummy watch`: the verdict on a video or a camera, each time the table comes to rest."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from time import perf_counter

import click

from webui.cli.console import print_problem, print_verdict
from webui.cli.options import common_options, json_option, rule_options
from webui.referee.options import box_from, rules_from
from webui.referee.verdicts import Json
from webui.schema.fields import Fields
from webui.words.i18n import _
from webui.words.problems import Problem


@click.command()
@click.argument("source", metavar="VIDEO-OR-CAMERA")
@rule_options
@json_option
@common_options
def command(source: str, options: Fields, as_json: bool) -> None:
    """Judge the table each time it comes to rest with different tiles.

    Name a video file, or a camera by its number: 0 is the first. Ctrl+C stops it.
    """
    try:
        with suppress(KeyboardInterrupt):
            for number, reading in enumerate(_readings(source, options)):
                if not as_json:
                    heading = _("After {seconds} s", seconds=f"{reading['seconds']:.1f}")
                    click.secho(("\n" if number else "") + heading, bold=True)
                print_verdict(reading, as_json)
    except Problem as problem:
        sys.exit(print_problem(problem, as_json, photo=source))


def _readings(source: str, options: Fields) -> Iterator[Json]:
    from vision import Reader, Watcher
    from webui.cli.video import frames
    from webui.referee.readings import photo_reading

    rules = rules_from(options)
    read = partial(Reader().read, inks=rules.inks, box=box_from(options))
    watcher, told = Watcher(), False

    def look(hurry: bool) -> Iterator[Json]:
        started = perf_counter()
        sight = watcher.see(frame, seconds, read, hurry=hurry)
        if sight.layout and sight.changed:
            reading = photo_reading(frame, sight.layout, rules, source, started)
            yield {"seconds": round(seconds, 2), **reading}

    for seconds, frame in frames(source):  # noqa: B007
        for reading in look(hurry=False):
            told = True
            yield reading
    if not told:  # a clip too short to come to rest in still shows a table
        yield from look(hurry=True)
