"""Opens the files that a command names, or says in words why it cannot."""

from pathlib import Path
from typing import TYPE_CHECKING

from webui.words.i18n import _
from webui.words.problems import Problem

if TYPE_CHECKING:
    from vision import Photo


def photo_file(name: str) -> "Photo":
    from webui.referee.tables.readings import open_photo

    try:
        with Path(name).open("rb") as file:
            return open_photo(file, name)
    except OSError as error:
        raise file_problem(error, name) from error


def check_opens(name: str) -> None:
    """For a file whose own reader would not name the cause."""
    try:
        Path(name).open("rb").close()
    except OSError as error:
        raise file_problem(error, name) from error


def file_problem(error: OSError, name: str) -> Problem:
    if isinstance(error, FileNotFoundError):
        return Problem("no_such_file", _("There is no file called {name}.", name=name))
    # Windows calls opening a folder a lack of permission.
    if isinstance(error, IsADirectoryError | PermissionError) and _is_folder(name):
        return Problem("unreadable", _("{name} is a folder. Name the files in it.", name=name))
    return Problem(
        "unreadable", _("{name} cannot be opened: {cause}.", name=name, cause=error.strerror)
    )


def _is_folder(name: str) -> bool:
    try:
        return Path(name).is_dir()
    except OSError:
        return False
