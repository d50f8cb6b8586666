"""The optimisers: orthogonalised momentum (Muon) for hidden layers, AdamW for the rest.

On a budget of two cores Muon gets much further than AdamW alone. PyTorch's own takes matrices
only and always works in bfloat16, which most CPUs emulate slowly.
"""

import torch
from torch import Tensor, nn

MOMENTUM, DECAY = 0.92, 0.03


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near one."""
    x: Tensor = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        self._hidden = [p for p in model.parameters() if p.ndim > 1][1:-1]
        self._momenta = [torch.zeros_like(p) for p in self._hidden]
        rest = [p for p in model.parameters() if all(p is not q for q in self._hidden)]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=DECAY, foreach=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weights, momentum in zip(self._hidden, self._momenta, strict=True):
            assert weights.grad is not None
            momentum.lerp_(weights.grad, 1 - MOMENTUM)
            direction = weights.grad.lerp(momentum, MOMENTUM).flatten(1)
            # Scaled to the size of an AdamW step, so that one rate serves both.
            size = 0.2 * max(direction.shape) ** 0.5
            weights.mul_(1 - rate * DECAY)
            weights.sub_(_orthogonalised(direction).view(weights.shape), alpha=rate * size)
