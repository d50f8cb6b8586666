"""Every network gives the same on OpenCV, which stands in where ONNX Runtime does not load."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import cv2
import numpy as np
import pytest

from vision._nets.compare import planes_of
from vision._nets.nets import finder_input
from vision._nets.runtimes import on_onnx_runtime, on_opencv, onnx_runtime_fault

WEIGHTS = {
    path.name.removesuffix(".onnx"): path
    for path in (files("vision") / "weights").iterdir()
    if path.name.endswith(".onnx")
}
SIZES = [(256, 192), (96, 160), (256, 192)]


def batches(name, photo):
    """What a network takes. One that is loaded once must follow each change of size."""
    pictures = [cv2.resize(photo, size) for size in SIZES]
    match name:
        case "finder" | "racks" | "lids":
            return [finder_input(one)[None] for one in pictures]
        case "compare":
            return [planes_of(one, np.roll(one, 9, axis=0))[None] for one in pictures]
        case "quick" | "close":
            crops = cv2.resize(photo, (48, 8 * 48)).reshape(8, 48, 48, 3)
            return [crops, crops[:1], crops[2:5]]
        case "palms":
            return [cv2.dnn.blobFromImage(one, 1 / 255) for one in pictures]
        case "hand":
            return [cv2.dnn.blobFromImage(one, 1 / 255, (224, 224)) for one in pictures]


@pytest.fixture(scope="module")
def photo(samples):
    return cv2.imread(str(samples["full-table.jpg"]["path"]))


@pytest.mark.parametrize("name", sorted(WEIGHTS))
def test_both_runtimes_agree(name, photo):
    if onnx_runtime_fault():
        pytest.skip("needs ONNX Runtime")
    weights, inputs = WEIGHTS[name].read_bytes(), batches(name, photo)
    ours, theirs = on_opencv(weights), on_onnx_runtime(weights, 1)
    for got, expected in zip(list(map(ours, inputs)), map(theirs, inputs), strict=True):
        np.testing.assert_allclose(got, expected, rtol=1e-3, atol=2e-3, strict=True)


def test_threads_can_share_a_network_on_opencv(photo):
    run, inputs = on_opencv(WEIGHTS["compare"].read_bytes()), batches("compare", photo) * 10
    with ThreadPoolExecutor(4) as pool:
        at_once = list(pool.map(run, inputs))
    for got, batch in zip(at_once, inputs, strict=True):
        np.testing.assert_allclose(got, run(batch), atol=1e-4)


@pytest.mark.parametrize(
    ("fault", "health", "says"),
    [
        ("ModuleNotFoundError('none', name='onnxruntime')", "works", "a little more slowly"),
        ("ImportError('DLL load failed')", "limited", "does not load (DLL load failed)"),
    ],
)
def test_tiles_are_read_without_onnx_runtime(tmp_path, fault, health, says):
    (tmp_path / "onnxruntime.py").write_text(f"raise {fault}")
    command = [sys.executable, "-m", "webui", "doctor", "--json", "--port", "0", "--data", tmp_path]
    path = os.pathsep.join([str(tmp_path), *sys.path])
    printed = subprocess.check_output(
        command, env=os.environ | {"PYTHONPATH": path, "LANGUAGE": "en"}
    )
    (line,) = (one for one in map(json.loads, printed.splitlines()) if one["check"] == "reading")
    assert line["status"] == health
    assert "6 of a sample's 6 tiles read right" in line["message"]
    assert says in line["message"]
