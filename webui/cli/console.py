"""Prints verdicts and problems, for people or as JSON."""

import io
import json
import sys
from enum import IntEnum

import click

from engine import Status
from webui.schema.model import Model, json_value
from webui.schema.verdicts import JudgedSet, JudgedTile, Judgement
from webui.words.problems import Problem

_INK_COLOURS = {"R": 160, "B": 26, "G": 28, "Y": 130, "K": 16, "J": 90}  # of xterm's 256
_WOOD = 230
_MARKS = {
    Status.VALID: ("✓", "+", "green"),
    Status.INVALID: ("✗", "x", "red"),
    Status.UNSURE: ("?", "?", "magenta"),
    Status.EMPTY: ("-", "-", None),
}


class Exit(IntEnum):
    """With several inputs, the highest counts."""

    VALID = 0
    OTHER_VERDICT = 1
    UNUSABLE = 2


def prepare_console() -> None:
    """A console or pipe with a legacy encoding gets a `?` for a character, not a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def print_json(answer: Model | dict[str, object]) -> None:
    click.echo(json.dumps(answer, default=json_value))  # ASCII suits every encoding


def print_problem(problem: Problem, as_json: bool = False, **where: object) -> Exit:
    if as_json:
        print_json({**problem.as_json(), **where})
    else:
        click.echo(printable(problem.message), err=True)
    return Exit.UNUSABLE


def print_verdict(verdict: Judgement, as_json: bool = False) -> Exit:
    """Print a verdict or a reading."""
    if as_json:
        print_json(verdict)
    else:
        for index, row in enumerate(verdict.sets):
            blamed = {*row.at, *(place for at, place in verdict.at if at == index)}
            seams = row.split_at
            tiles = " ".join(
                ("| " if place in seams else "") + _tile(tile, place in blamed and not seams)
                for place, tile in enumerate(row.tiles)
            )
            words = " ".join([row.message, *map(str, row.order)])
            words = "" if row.mark else words + _jokers(row)
            click.echo(f"  {mark(row.shown or Status.EMPTY)} {tiles}  {words}".rstrip())
        click.echo(f"{mark(verdict.status)} {click.style(verdict.message, bold=True)}")
        for line in (*verdict.notes, *getattr(verdict, "advice_messages", ())):
            click.echo(f"  {line}")
    return Exit.VALID if verdict.status is Status.VALID else Exit.OTHER_VERDICT


def printable(text: str) -> str:
    """Keep control characters in a file name or a typed word from steering the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def mark(status: Status) -> str:
    sign, plain, colour = _MARKS[status]
    try:
        sign.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        sign = plain
    return click.style(sign, fg=colour, bold=True)


def _tile(tile: JudgedTile, at_fault: bool) -> str:
    code = str(tile.tile)
    note = "?" if not getattr(tile, "sure", True) else "!" if at_fault else ""
    return click.style(f"[{code}{note}]", fg=_INK_COLOURS[code[0]], bg=_WOOD, bold=True)


def _jokers(row: JudgedSet) -> str:
    """What two jokers could each be does not say what they are together."""
    jokers = row.jokers if len(row.jokers) == 1 else zip(row.stands_for, strict=True)
    return "".join(f" (J = {'/'.join(map(str, meanings))})" for meanings in jokers)
