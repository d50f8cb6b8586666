"""Answers a file of JSON lines, one line for each."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any, TypeVar

from webui.cli.console import Exit, print_json, print_problem
from webui.cli.files import file_problem
from webui.schema.model import Model
from webui.schema.parsing import MAX_JSON_BYTES, Fields, parse, parse_fields
from webui.schema.spelling import respelled
from webui.schema.tables import Options
from webui.words.i18n import _
from webui.words.problems import Problem

M = TypeVar("M", bound=Model)

#: What stands for bytes that are no text, so that the other lines can still be answered.
_UNDECODED = "\N{REPLACEMENT CHARACTER}"


def answer_batch(
    path: str, options: Options, flags: Fields, model: type[M], answer: Callable[[M], Model]
) -> Exit:
    """Print `answer` for each line of a file, or of standard input for `-`.

    A line's own fields go before `options` and `flags`. A line that cannot be used gets an error
    in its place.
    """
    status, defaults = Exit.VALID, {**vars(options), "house": list(options.house), **flags}
    try:
        for number, line in _numbered_lines(path):
            try:
                typed = respelled(model, _fields(line))
                given = {name: value for name, value in typed.items() if value is not None}
                print_json(answer(parse(model, defaults | given)))
            except Problem as problem:
                status = print_problem(problem, as_json=True, line=number)
    except Problem as problem:
        return print_problem(problem, as_json=True)
    return status


def _numbered_lines(path: str) -> Iterator[tuple[int, str]]:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            for number, line in enumerate(_lines(file), start=1):
                if line.strip():
                    yield number, line
    except OSError as error:
        raise file_problem(error, path) from error


def _lines(source: Any) -> Iterator[str]:
    """Each line as soon as it comes, so that a program can wait for its answer."""
    file = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)
    with io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace") as text:
        while line := _next_line(text):
            yield line.removesuffix("\n").lstrip("\ufeff")


def _next_line(text: IO[str]) -> str:
    """A line, or enough of an endless one to refuse it."""
    line = rest = text.readline(2 * MAX_JSON_BYTES)
    while rest and not rest.endswith("\n"):
        rest = text.readline(MAX_JSON_BYTES)
    return line


def _fields(line: str) -> Fields:
    if _UNDECODED in line or "\0" in line:
        raise Problem("bad_json", _("This is not text that I can read. Save the file as UTF-8."))
    return parse_fields(line.encode())
