#!/usr/bin/env python3
"""Installs Rummy Referee in a private environment beside this file, and starts it.

python3 run.py                 open the page (options of `rummy serve` may follow)
python3 run.py test            run the tests (options of pytest may follow)
python3 run.py read photo.jpg  any other `rummy` command
"""

# An old Python must get as far as saying that it is too old: keep to the syntax of 3.6, and quote
# annotations that it cannot evaluate.
import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
# It reads tiles more quickly, but a new Python or an old Mac may have to do without.
QUICKER = "onnxruntime>=1.19.2"
WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
# Windows' Smart App Control blocks the rummy.exe that pip makes, because nobody has signed it.
RUMMY = [str(PYTHON), "-P", "-m", "webui"] if WINDOWS else [str(PROGRAMS / "rummy")]
LOG = ENVIRONMENT / "install.log"
# Someone who is told to try another Python must not get the old one's environment again.
THIS_PYTHON = (sys.version_info[:2], sys.maxsize)
SAME_PYTHON = f"import sys; sys.exit((sys.version_info[:2], sys.maxsize) != {THIS_PYTHON})"

# What pip's output may hold, and what to do about it. The first match counts.
ADVICE = (
    ("No space left|not enough space", "the disk is full. Make some room and try again"),
    (
        "Retrying.*connection|ConnectionError|timed out|SSLError",
        "the packages could not be downloaded. Check the internet connection and try again",
    ),
    (
        r"No matching distribution found for ([\w.-]+)",
        r"\1 is not available for this Python on this computer. "
        "Try a 64-bit Python, one version older",
    ),
)


class SetupError(Exception):
    """Ends the set-up, with one line for the person at the keyboard."""


def check_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        found, needed = (".".join(map(str, v[:2])) for v in (sys.version_info, OLDEST_PYTHON))
        raise SetupError(
            f"Rummy Referee needs Python {needed} or newer, and this is {found}. "
            "Get it from https://www.python.org/downloads/ and try again."
        )


def succeeds(*command: "str | Path") -> bool:
    """Run a command, with its output added to the log."""
    with LOG.open("ab") as log:
        try:
            return subprocess.call(command, cwd=ROOT, stdout=log, stderr=log) == 0
        except OSError as error:
            log.write(f"{error}\n".encode(errors="replace"))
            return False


def make_environment() -> None:
    try:
        import ensurepip  # noqa: F401 (the part of venv that Debian and Ubuntu leave out)
        import venv
    except ImportError:
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        raise SetupError(
            "This Python lacks its venv module. "
            f"On Debian or Ubuntu, run `sudo apt install {package}` and try again."
        ) from None
    # One that has this Python may be a developer's own, and only lacks pip.
    venv.create(ENVIRONMENT, clear=not succeeds(PYTHON, "-c", SAME_PYTHON), symlinks=not WINDOWS)
    if not succeeds(PYTHON, "-m", "ensurepip", "--default-pip"):
        raise failed_install()


def failed_install() -> SetupError:
    output = LOG.read_text(encoding="utf-8", errors="replace")
    matches = ((re.search(sign, output), advice) for sign, advice in ADVICE)
    causes = (match.expand(advice) for match, advice in matches if match)
    cause = next(causes, "pip stopped with an error")
    return SetupError(f"Installing failed: {cause}. The details are in {LOG}")


def install(for_tests: bool) -> None:
    """Install, unless that was done for these requirements and this folder."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).digest()
    stamps = [ENVIRONMENT / "installed"] + ([ENVIRONMENT / "installed-test"] if for_tests else [])
    current = all(stamp.exists() and stamp.read_bytes() == fingerprint for stamp in stamps)
    if current and PYTHON.exists() and Path(RUMMY[0]).exists():
        return
    print("Setting up Rummy Referee. This takes a minute or two, once.", file=sys.stderr)
    ENVIRONMENT.mkdir(exist_ok=True)
    LOG.write_bytes(b"")
    if not (succeeds(PYTHON, "-c", SAME_PYTHON) and succeeds(PYTHON, "-m", "pip", "--version")):
        (ENVIRONMENT / "installed-test").unlink(missing_ok=True)
        make_environment()
    pip = ("-m", "pip", "install", "--no-input", "--disable-pip-version-check")
    # Compiling takes an hour and tools that a family lacks, so pip goes back to an older wheel.
    wheels = (PYTHON, *pip, "--only-binary", ":all:")
    if not succeeds(*wheels, "--editable", ".[test]" if for_tests else "."):
        raise failed_install()
    succeeds(*wheels, QUICKER)
    for stamp in stamps:
        stamp.write_bytes(fingerprint)


def names_a_command(arguments: "list[str]") -> bool:
    if not arguments:
        return False
    first = arguments[0]
    if first.split("=")[0] in ("--data", "--language"):  # these may come before the command
        return names_a_command(arguments[1 if "=" in first else 2 :])
    return not first.startswith("--") or first in ("--help", "--version")


def command_for(arguments: "list[str]") -> "list[str]":
    if arguments[:1] == ["test"]:
        # A file's tests stay together, so its browser or server starts once.
        return [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "loadfile", *arguments[1:]]
    return [*RUMMY, *([] if names_a_command(arguments) else ["serve"]), *arguments]


def hand_over(command: "list[str]") -> int:
    """Become the command, so that signals reach it and its exit status is ours."""
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no true exec. Its console sends Ctrl+C to the child as well, which ends itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: "list[str]") -> int:
    for_tests = arguments[:1] == ["test"]
    try:
        check_python()
        install(for_tests)
        if for_tests:
            os.chdir(ROOT)
        return hand_over(command_for(arguments))
    except SetupError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(
            f"Rummy Referee cannot be set up here ({error}). "
            "Put its whole folder where you may save files, and try again.",
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        print("Stopped. The set-up goes on at the next start.", file=sys.stderr)
        return 128 + signal.SIGINT
    # After a double click, the window would close unread. start-windows.bat waits by itself.
    if WINDOWS and sys.stdin.isatty() and "RUMMY_WINDOW" not in os.environ:
        input("Press Enter to close.")
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
