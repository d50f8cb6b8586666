"""run.py, beside a tiny project that pip installs with no network."""

import ast
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "run.py"

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'

COMMAND = """
import json, os, sys
def main():
    print(json.dumps([os.getcwd(), *sys.argv[1:]]), flush=True)
    sys.stdin.read()
    return 7
"""

BACKEND = f"""
import zipfile
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    name, info = "toy-1-py3-none-any.whl", "toy-1.dist-info/"
    with zipfile.ZipFile(wheel_directory + "/" + name, "w") as wheel:
        wheel.writestr("toy.py", {COMMAND!r})
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(info + "entry_points.txt", "[console_scripts]\\nrummy = toy:main\\n")
        wheel.writestr(info + "RECORD", "")
    return name
"""


def make_project(parent):
    folder = parent / "mi niña's game"
    folder.mkdir()
    shutil.copy(RUN, folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    return folder


def run(folder, *arguments, python=(sys.executable,), **variables):
    return subprocess.run(
        [*python, folder / "run.py", *arguments],
        cwd=folder.parent,
        env=os.environ | {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1"} | variables,
        input="",
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A project after its first start. It borrows our pip, which is slow to install."""
    folder = make_project(tmp_path_factory.mktemp("run"))
    venv.create(folder / ".venv", symlinks=os.name != "nt")
    packages = next((folder / ".venv").rglob("site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    first = run(folder)
    assert first.stderr.startswith("Setting up")
    assert json.loads(first.stdout)[1:] == ["serve"]
    return folder


@pytest.mark.parametrize(
    ("typed", "passed"),
    [
        ([], ["serve"]),
        (["--port", "9000"], ["serve", "--port", "9000"]),
        (["--help"], ["--help"]),
        (["--data", "here"], ["serve", "--data", "here"]),
        (["--language=nl", "read", "a.jpg"], ["--language=nl", "read", "a.jpg"]),
        (["check", "R3 R4 | $HOME *"], ["check", "R3 R4 | $HOME *"]),
    ],
)
def test_a_later_start_goes_straight_to_the_command(installed, typed, passed):
    result = run(installed, *typed)
    assert (result.returncode, result.stderr) == (7, "")
    assert json.loads(result.stdout) == [str(installed.parent), *passed]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to send")
def test_a_signal_reaches_the_command(installed):
    command = [sys.executable, installed / "run.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
        assert process.stdout.read() == b""  # no child lives on with the pipe
        assert process.wait() == -signal.SIGTERM


def test_changed_requirements_are_installed_and_a_failure_is_one_line(installed):
    pyproject = installed / "pyproject.toml"
    pyproject.write_text("not toml")
    result = run(installed)
    pyproject.write_text(PYPROJECT)
    _, complaint = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint.startswith("Installing failed")
    assert "TOML" in Path(complaint.split(" are in ")[1]).read_text(errors="replace")


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        ("Retrying (Retry(total=0)) after connection broken\nNo matching distribution", "internet"),
        ("ERROR: No matching distribution found for numpy", "numpy is not available for this"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
    ],
)
def test_a_failed_install_names_its_cause(tmp_path, output, advice):
    script = runpy.run_path(str(make_project(tmp_path) / "run.py"))
    script["ENVIRONMENT"].mkdir()
    script["LOG"].write_text(output)
    assert advice in str(script["failed_install"]())


def test_the_tests_run_in_parallel_with_the_arguments_given():
    command = runpy.run_path(str(RUN))["command_for"](["test", "-k", "joker"])
    assert command[1:5] == ["-m", "pytest", "-n", "auto"]
    assert command[-2:] == ["-k", "joker"]


def test_windows_starts_no_unsigned_program(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    python, *rest = runpy.run_path(str(RUN))["command_for"]([])
    assert (Path(python).name, rest) == ("python.exe", ["-P", "-m", "webui", "serve"])


@pytest.mark.thorough
def test_a_package_without_a_wheel_is_named_and_never_compiled(installed, tmp_path):
    with tarfile.open(tmp_path / "lens-1.tar.gz", "w:gz") as source:
        source.add(installed / "pyproject.toml", "lens-1/pyproject.toml")
    needy = BACKEND.replace("Version: 1\\n", "Version: 1\\nRequires-Dist: lens\\n")
    (installed / "backend.py").write_text(needy)
    (installed / "pyproject.toml").write_text(PYPROJECT + "\n")
    result = run(installed, PIP_FIND_LINKS=str(tmp_path))
    (installed / "backend.py").write_text(BACKEND)
    (installed / "pyproject.toml").write_text(PYPROJECT)
    assert "lens is not available for this Python" in result.stderr


@pytest.mark.thorough
def test_the_set_up_does_without_onnx_runtime(tmp_path):
    folder = make_project(tmp_path)
    assert run(folder, PIP_FIND_LINKS="").returncode == 7
    assert "found for onnxruntime" in (folder / ".venv" / "install.log").read_text()


def pretending(statement):
    start = "sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')"
    return (sys.executable, "-c", f"import runpy, sys; {statement}; {start}")


def test_an_old_python_is_told_which_is_needed(tmp_path):
    ast.parse(RUN.read_text(), feature_version=(3, 6))
    result = run(make_project(tmp_path), python=pretending("sys.version_info = (3, 9, 6)"))
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "needs Python 3.11 or newer, and this is 3.9." in line


@pytest.mark.parametrize("module", ["venv", "ensurepip"])
def test_a_missing_venv_module_names_the_package_to_install(tmp_path, module):
    result = run(make_project(tmp_path), python=pretending(f"sys.modules['{module}'] = None"))
    _, complaint = result.stderr.splitlines()
    assert result.returncode == 2
    assert f"apt install python3.{sys.version_info.minor}-venv" in complaint


def test_a_folder_that_cannot_hold_the_environment_is_one_line(tmp_path):
    folder = make_project(tmp_path)
    (folder / ".venv").write_text("a file is in the way")
    result = run(folder)
    _, complaint = result.stderr.splitlines()
    assert result.returncode == 2
    assert "cannot be set up here" in complaint
