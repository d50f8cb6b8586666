"""The files to double-click, beside a run.py that only says how it was started."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STARTERS = ("start-linux.sh", "start-mac.command")

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


class Computer:
    """Has the folder, and only the programs that it is given."""

    def __init__(self, home):
        self.folder, self.programs = home / "mi niña's game", home / "bin"
        self.folder.mkdir()
        self.programs.mkdir()
        for name in STARTERS:
            shutil.copy(ROOT / name, self.folder)
        (self.folder / "run.py").write_text("import os; print('run by', os.environ['WHICH'])")
        (self.programs / "dirname").symlink_to(shutil.which("dirname"))
        self.give("uname", "echo Linux")

    def give(self, name, script=None):
        """By default a Python that suits."""
        path = self.programs / name
        path.parent.mkdir(parents=True, exist_ok=True)
        script = script or f'WHICH={path.name} exec "{sys.executable}" "$@"'
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def click(self, name="start-linux.sh", **variables):
        done = subprocess.run(
            [self.folder / name],
            cwd=self.programs,
            env={"PATH": str(self.programs), **variables},
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        return done.returncode, done.stdout.strip()


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@pytest.mark.parametrize("name", STARTERS)
def test_a_python_that_is_too_old_is_passed_over(computer, name):
    computer.give("python3", "exit 1")
    computer.give("python3.12")
    assert computer.click(name) == (0, "run by python3.12")


def test_the_python_that_was_set_up_goes_first(computer):
    computer.give("python3")
    computer.give(computer.folder / ".venv/bin/python")
    assert computer.click() == (0, "run by python3")
    (computer.folder / ".venv/installed").touch()
    assert computer.click() == (0, "run by python")


@pytest.mark.parametrize(("system", "help"), [("Linux", "apt install"), ("Darwin", "opened https")])
def test_with_no_python_it_says_where_to_get_one(computer, system, help):
    computer.give("uname", f"echo {system}")
    computer.give("open", 'echo opened "$1"')
    status, said = computer.click()
    assert status == 2
    assert all(words in said for words in ("python.org/downloads", "necesita", "nodig", help))


def test_a_file_manager_gets_one_window(computer):
    computer.give("python3")
    computer.give("konsole", 'echo window; shift; exec "$@"')
    assert computer.click(DISPLAY=":0") == (0, "window\nrun by python3")


def test_the_windows_file_is_ascii_with_windows_line_ends():
    lines = (ROOT / "start-windows.bat").read_bytes().splitlines(keepends=True)
    assert all(line.isascii() and line.endswith(b"\r\n") for line in lines)
