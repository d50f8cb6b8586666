"""`rummy read`: the verdict on photos."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webui.cli.console import Exit, print_problem, print_verdict, printable
from webui.cli.files import photo_file
from webui.cli.options import common_options, json_option, rule_options
from webui.referee.settings.options import box_of, rules_of
from webui.schema.tables import Options
from webui.words.i18n import _
from webui.words.problems import Problem

if TYPE_CHECKING:
    from vision import Photo
    from webui.schema.readings import PhotoReading


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option(
    "--draw",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each photo there, with outlines and verdicts.",
)
@rule_options
@json_option
@common_options
def command(photos: tuple[str, ...], draw: Path | None, options: Options, as_json: bool) -> None:
    """Read photos of a table and judge each set."""
    from vision import Reader
    from webui.referee.tables.photos import read_photo

    try:
        rules_of(options)
        box_of(options)
    except Problem as problem:
        for name in photos if as_json else photos[:1]:
            print_problem(problem, as_json, photo=name)
        sys.exit(Exit.UNUSABLE)

    reader = Reader()
    worst = Exit.VALID
    drawn: set[Path] = set()
    for number, name in enumerate(photos, start=1):
        counter = f"[{number}/{len(photos)}] " if len(photos) > 1 else ""
        try:
            with _progress(counter):
                decode = partial(photo_file, name)
                photo, _layout, reading = read_photo(reader, decode, name, options, ocr=True)
            if draw is not None:
                path = _draw(photo, reading, _new_name(draw, name, drawn))
                reading = replace(reading, drawn=str(path))
        except Problem as problem:
            worst = print_problem(problem, as_json, photo=name)
            continue
        if not as_json:
            click.secho(("\n" if number > 1 else "") + counter + printable(name), bold=True)
        worst = max(worst, print_verdict(reading, as_json))
    sys.exit(worst)


def _new_name(folder: Path, photo: str, taken: set[Path]) -> Path:
    """A name that is neither the photo's own nor that of another drawing of this run."""
    stem = Path(photo).stem
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.verdict.jpg" for n in count(1))
    taken.add(path := next(path for path in paths if path not in taken))
    return path


def _draw(photo: "Photo", reading: "PhotoReading", path: Path) -> Path:
    from webui.cli.drawing import draw_reading

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draw_reading(photo, reading).save(path, quality=90)
    except OSError as error:
        message = _("{name} cannot be written: {cause}.", name=path, cause=error.strerror)
        raise Problem("unwritable", message) from error
    return path


@contextmanager
def _progress(counter: str) -> Iterator[None]:
    """Show the counter on a terminal while a photo is read, also when the output goes to a file."""
    shown = counter if sys.stderr.isatty() else ""
    click.echo(shown, err=True, nl=False)
    try:
        yield
    finally:
        click.echo(shown and f"\r{' ' * len(shown)}\r", err=True, nl=False)
