"""The optimisers: orthogonalised momentum (Muon) for hidden layers, AdamW for the rest.

On a small budget Muon gets much further than AdamW alone. PyTorch's own takes matrices
only and always works in bfloat16, which most CPUs emulate slowly.
"""

import torch
from torch import Tensor, nn

MOMENTUM, DECAY = 0.92, 0.03


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near one."""
    x: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        hidden = [p for p in model.parameters() if p.ndim > 1][1:-1]
        # Layers of one shape are worked on together.
        shapes = dict.fromkeys(p.shape for p in hidden)
        self._groups = [[p for p in hidden if p.shape == shape] for shape in shapes]
        self._momenta = [torch.stack([*group]).detach().flatten(2) * 0 for group in self._groups]
        rest = [p for p in model.parameters() if all(p is not q for q in hidden)]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=DECAY, foreach=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for group, momentum in zip(self._groups, self._momenta, strict=True):
            slopes = torch.stack([p.grad for p in group if p.grad is not None]).flatten(2)
            momentum.lerp_(slopes, 1 - MOMENTUM)
            # Scaled to the size of an AdamW step, so that one rate serves both.
            size = 0.2 * max(slopes.shape[1:]) ** 0.5
            directions = _orthogonalised(slopes.lerp(momentum, MOMENTUM))
            for weights, direction in zip(group, directions, strict=True):
                weights.mul_(1 - rate * DECAY).sub_(
                    direction.view(weights.shape), alpha=rate * size
                )
