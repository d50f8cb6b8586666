"""Options that several commands share."""

import locale
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
import platformdirs

from engine import PRESETS, HouseRule
from webui.schema.tables import Options
from webui.storage.boxes import Shelf, shelf
from webui.words import i18n

Command = Callable[..., None]

json_option = click.option("--json", "as_json", is_flag=True, help="One line of JSON per input.")

#: By the name of the field that each stands for in a batch line or a request.
_RULE_OPTIONS = {
    "rules": click.option("--rules", metavar="NAME", help=f"{', '.join(PRESETS)}. [default: kids]"),
    "house": click.option(
        "--house", metavar="NAME", multiple=True, help=f"A house rule: {', '.join(HouseRule)}."
    ),
    "tiles": click.option("--tiles", metavar="NAME", help="A box from `rummy learn`."),
    "inks": click.option(
        "--inks", metavar="RBKY", help="The four inks, if not the learned box's or the preset's."
    ),
}


def rule_options(command: Command) -> Command:
    """Add the options of a command that judges. It gets them as `options`, for `rules_of`."""

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        shelf.set(Shelf(data_folder()))
        given = {name: arguments.pop(name) for name in _RULE_OPTIONS}
        options = Options(**{name: value for name, value in given.items() if value})
        command(options=options, **arguments)

    decorated: Command = gathered
    for option in reversed(_RULE_OPTIONS.values()):
        decorated = option(decorated)
    return decorated


def common_options(command: Command) -> Command:
    """Add `--data` and `--language`, which may stand before or after the subcommand."""
    data = click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        expose_value=False,
        callback=_keep_data_folder,
        help="The data folder. [default: your own]",
    )
    language = click.option(
        "--language",
        type=click.Choice(list(i18n.LANGUAGES)),
        expose_value=False,
        callback=_set_language,
        help="The language of the sentences. [default: the system's]",
    )
    return data(language(command))


def data_folder() -> Path:
    """What `--data` names, else the user's data folder. It may not exist yet."""
    given: Path | None = click.get_current_context().meta.get("rummy.data")
    return given or platformdirs.user_data_path("rummy-referee", appauthor=False)


def _keep_data_folder(context: click.Context, _option: click.Parameter, path: Path | None) -> None:
    if path is not None:
        context.meta["rummy.data"] = path.expanduser().absolute()


def _set_language(context: click.Context, _option: click.Parameter, code: str | None) -> None:
    if code or context.parent is None:
        i18n.language.set(code or _system_language())


def _system_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    # Windows sets none of those, and calls its locale "Dutch_Belgium.1252".
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    word = name.lower().replace("-", "_").split(":")[0].split(".")[0].split("_")[0]
    code = {"spanish": "es", "dutch": "nl"}.get(word, word)
    return code if code in i18n.LANGUAGES else "en"
