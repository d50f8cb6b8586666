"""Runs a network's weights: on ONNX Runtime where that loads, and else on OpenCV.

ONNX Runtime is quicker, but comes late to each new Python, and Windows may lack what it needs.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from threading import Lock

import cv2
import numpy as np

from vision._shapes import Array

Run = Callable[[Array], Array]


@cache
def onnx_runtime_fault() -> Exception | None:
    """Why ONNX Runtime cannot be used. A `ModuleNotFoundError` means that it is not installed."""
    # Its wheels report to their maker unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
    except Exception as error:  # a library that half loads can raise anything
        return error
    return None


def on_onnx_runtime(weights: bytes, threads: int) -> Run:
    if fault := onnx_runtime_fault():
        raise fault
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Several networks and readers take turns, and threads that spin would hold the cores.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # An arena would keep the memory of the largest picture for good.
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return lambda batch: np.asarray(session.run(None, {"x": batch})[0])


def on_opencv(weights: bytes) -> Run:
    """It uses as many threads as `cv2.setNumThreads` allows."""
    if (cv2.getVersionMajor(), cv2.getVersionMinor()) <= (4, 10):
        # The last OpenCV for macOS 12 fixes this layer to one size of picture, so ours stands in.
        # The file stays sound because the two names are equally long.
        weights = weights.replace(b"DepthToSpace", _pixel_shuffle().encode())
    net, in_use = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)), Lock()

    def run(batch: Array) -> Array:
        with in_use:
            net.setInput(batch)
            return np.array(net.forward())

    return run


@cache
def _pixel_shuffle() -> str:
    cv2.dnn_registerLayer("PixelShuffle", _PixelShuffle)
    return "PixelShuffle"


class _PixelShuffle:
    """Spreads each group of channels over a square of pixels. OpenCV names the methods."""

    def __init__(self, params: Mapping[str, int], _blobs: object) -> None:
        self._side = params["blocksize"]

    def getMemoryShapes(self, inputs: Sequence[Sequence[int]]) -> list[list[int]]:
        (count, channels, height, width), side = inputs[0], self._side
        return [[count, channels // side**2, height * side, width * side]]

    def forward(self, inputs: Sequence[Array]) -> list[Array]:
        (count, _, height, width), side = inputs[0].shape, self._side
        squares = inputs[0].reshape(count, -1, side, side, height, width)
        spread = squares.transpose(0, 1, 4, 2, 5, 3).reshape(count, -1, height * side, width * side)
        return [np.ascontiguousarray(spread)]
