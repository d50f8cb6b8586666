"""Writes a network as the ONNX file that `vision` runs."""

import copy
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from training.models import Masker, TileReader
from vision._nets.crops import CROP


class _FromBytes(nn.Module):
    """Takes crops as `straighten` gives them."""

    def __init__(self, reader: nn.Module) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, crops: Tensor) -> Tensor:
        out: Tensor = self.reader(crops.permute(0, 3, 1, 2).float())
        return out


def export(model: nn.Module, path: Path) -> None:
    model = copy.deepcopy(model).cpu()
    example = torch.zeros(1, model.planes if isinstance(model, Masker) else 3, 64, 64)
    axes = {2: "h", 3: "w"}
    if isinstance(model, TileReader):
        model = _FromBytes(model)
        example, axes = torch.zeros(2, CROP, CROP, 3, dtype=torch.uint8), {0: "n"}
    part = path.with_suffix(".part")
    with warnings.catch_warnings():
        # The newer exporter needs more packages and records the paths of the source files.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            model.eval(),
            (example,),
            str(part),
            input_names=["x"],
            dynamic_axes={"x": axes},
            opset_version=13,
            dynamo=False,
        )
    _store_halved(part)
    part.replace(path)


def _store_halved(path: Path) -> None:
    """Keeps the weights as 16-bit floats, which are widened on loading."""
    model = onnx.load_model_from_string(path.read_bytes())
    for tensor in model.graph.initializer:
        if len(tensor.dims) > 1:
            name, weights = tensor.name, onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(weights, f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    path.write_bytes(model.SerializeToString())
