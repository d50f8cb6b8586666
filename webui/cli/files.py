"""Files that a command cannot open, in words."""

from pathlib import Path

from webui.i18n import _
from webui.problems import Problem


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
