"""A Tesseract that is installed and does not work."""

import json
import sys

import numpy as np
import pytest

from vision._read.ocr import read_numbers
from vision._shapes import frames_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in with shell scripts")

BROKEN = {
    "a library is missing": "#!/bin/sh\necho 'libtiff.so.5: no such file' >&2; exit 127",
    "it crashes": "#!/bin/sh\nkill -SEGV $$",
    "it writes nothing": "#!/bin/sh\necho hello",
    "it writes no table": '#!/bin/sh\nprintf "a\\nb" > "$2.tsv"',
    "it writes no text": '#!/bin/sh\nprintf "\\377" > "$2.tsv"; printf "\\377" >&2',
    "it is for another processor": "\x7fELF",
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(program):
        (tmp_path / "tesseract").write_text(program)
        (tmp_path / "tesseract").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


@pytest.mark.parametrize("fault", BROKEN)
def test_reading_goes_on_without_it(install, fault):
    install(BROKEN[fault])
    pixels = np.random.default_rng(0).integers(0, 256, (99, 99, 3), np.uint8)
    frames = frames_of(np.array([[[9, 9], [60, 9], [60, 80], [9, 80]]], float))
    assert read_numbers(pixels, frames) == [None]


def test_the_doctor_says_so(install, rummy):
    install(BROKEN["a library is missing"])
    lines = map(json.loads, rummy("doctor", "--json", "--port", 0).stdout.splitlines())
    [found] = [line for line in lines if line["check"] == "tesseract"]
    assert (found["status"], "does not work" in found["message"]) == ("limited", True)
