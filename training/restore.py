"""Turns exported weights back into a network that can be trained further."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

#: The size of a trained layer's weights. The optimiser's steps are made for it.
USUAL_WEIGHT = 0.06


def _stored_layers(path: Path) -> list[list[Tensor]]:
    """The tensors of each layer that has any, in the order in which the layers run."""
    graph = onnx.load(path).graph
    stored = {
        tensor.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(tensor)).float()
        for tensor in graph.initializer
    }
    kinds = ("Conv", "MatMul", "Gemm", "BatchNormalization")
    return [[stored[name] for name in n.input[1:]] for n in graph.node if n.op_type in kinds]


@torch.no_grad()
def restore(model: nn.Module, path: Path, examples: Tensor) -> None:
    """Make `model` answer as the export at `path` does.

    The export folded each convolution's batch norm into it. `examples` give the statistics with
    which the two are parted again.
    """
    layers = iter(_stored_layers(path))

    def unfold(block: nn.Sequential, inputs: tuple[Tensor, ...]) -> None:
        conv, norm = block[0], block[1]
        assert isinstance(conv, nn.Conv2d)
        weight, bias = (tensor.to(examples.device) for tensor in next(layers))
        shrink = USUAL_WEIGHT / (weight.square().mean(dim=(1, 2, 3)).sqrt() + 1e-8)
        conv.weight.copy_(weight * shrink[:, None, None, None])
        variance, mean = torch.var_mean(conv(*inputs), dim=(0, 2, 3))
        copy(norm, [(variance + 1e-5).sqrt() / shrink, bias + mean / shrink, mean, variance])

    def copy(layer: nn.Module, tensors: list[Tensor]) -> None:
        for own, stored in zip(layer.state_dict().values(), tensors, strict=False):
            own.copy_(stored)

    def load(layer: nn.Module, _inputs: tuple[Tensor, ...]) -> None:
        tensors = next(layers)
        # A linear layer with no bias is stored as a product, its matrix the other way round.
        copy(layer, [tensors[0].T] if len(tensors) == 1 else tensors)

    hooks = []
    for module in model.modules():
        if isinstance(module, nn.Sequential) and [*map(type, module)][1:2] == [nn.BatchNorm2d]:
            hooks.append(module.register_forward_pre_hook(unfold))
        elif isinstance(module, nn.Linear | nn.BatchNorm1d) or (
            isinstance(module, nn.Conv2d) and module.bias is not None
        ):
            hooks.append(module.register_forward_pre_hook(load))
    model.eval()(examples)
    model.train()
    for hook in hooks:
        hook.remove()
