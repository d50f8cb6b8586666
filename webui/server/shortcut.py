"""Puts a shortcut with the referee's icon on the desktop."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from pathlib import Path

import platformdirs
from PIL import Image

from webui.storage.private_files import write_private
from webui.words.i18n import _
from webui.words.problems import Problem

NAME = "Rummy Referee"
ICON = Path(__file__).parents[1] / "common" / "static" / "icon.png"
TIMEOUT_SECONDS = 30

# Paths arrive in variables, so that no letter in them can be taken for PowerShell. The window
# opens minimised, and the program is the python.exe that the firewall has already asked about.
_WINDOWS = (
    "$ErrorActionPreference = 'Stop'; "
    "$path = Join-Path ([Environment]::GetFolderPath('Desktop')) $env:RUMMY_NAME; "
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($path); "
    "$link.TargetPath = $env:RUMMY_PROGRAM; $link.Arguments = $env:RUMMY_ARGUMENTS; "
    "$link.IconLocation = $env:RUMMY_ICON; $link.WindowStyle = 7; $link.Save()"
)
_MAC_ICON = (
    "ObjC.import('AppKit'); function run([icon, file]) {"
    "$.NSWorkspace.sharedWorkspace.setIconForFileOptions("
    "$.NSImage.alloc.initWithContentsOfFile(icon), file, 0) }"
)


def starter() -> list[str]:
    """What starts this very installation: run.py if it made it, since that also updates it."""
    root = Path(__file__).resolve().parents[2]
    if Path(sys.prefix).resolve() == root / ".venv" and (root / "run.py").is_file():
        return [sys.executable, str(root / "run.py")]
    return [sys.executable, "-P", "-m", "webui"]


def make_shortcut(command: Sequence[str], data_folder: Path, system: str = sys.platform) -> None:
    try:
        if system == "win32":
            _on_windows(command, data_folder)
        elif system == "darwin":
            _on_a_mac(command)
        else:
            _on_linux(command)
    except (OSError, subprocess.SubprocessError) as error:
        message = _(
            "The shortcut could not be made ({cause}). Start the referee as you did today.",
            cause=getattr(error, "strerror", None) or "PowerShell",
        )
        raise Problem("no_shortcut", message, HTTPStatus.CONFLICT) from error


def _on_windows(command: Sequence[str], data_folder: Path) -> None:
    with Image.open(ICON) as picture:
        picture.save(converted := BytesIO(), "ICO")
    write_private(icon := data_folder / "shortcut" / "icon.ico", converted.getvalue())
    _run(
        ["powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS],
        RUMMY_NAME=f"{NAME}.lnk",
        RUMMY_PROGRAM=command[0],
        RUMMY_ARGUMENTS=subprocess.list2cmdline(command[1:]),
        RUMMY_ICON=str(icon),
    )


def _on_a_mac(command: Sequence[str]) -> None:
    """It opens in Terminal, which has been allowed the folder and the network already."""
    path = platformdirs.user_desktop_path() / f"{NAME}.command"
    _write_program(path, f"#!/bin/sh\nexec {shlex.join(command)}\n")
    with suppress(OSError, subprocess.SubprocessError):  # it works without its icon
        _run(["osascript", "-l", "JavaScript", "-e", _MAC_ICON, str(ICON), str(path)])


def _on_linux(command: Sequence[str]) -> None:
    """Also in the menu, because some desktops show no icons."""
    line = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in command)
    values = {"Type": "Application", "Name": NAME, "Exec": line.replace("%", "%%"), "Icon": ICON}
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n"})
    lines = [f"{key}={str(value).translate(escapes)}" for key, value in values.items()]
    entry = "\n".join(["[Desktop Entry]", *lines, "Categories=Game;BoardGame;", ""])
    _write_program(platformdirs.user_data_path("applications") / "rummy-referee.desktop", entry)
    path = platformdirs.user_desktop_path() / "rummy-referee.desktop"
    if path.parent.is_dir():
        _write_program(path, entry)
        with suppress(OSError, subprocess.SubprocessError):  # else GNOME asks, once
            _run(["gio", "set", str(path), "metadata::trusted", "true"])


def _write_program(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="surrogateescape")
    path.chmod(0o755)


def _run(command: list[str], **variables: str) -> None:
    subprocess.run(
        command,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=TIMEOUT_SECONDS,
        check=True,
    )
