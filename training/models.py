"""The two networks and their losses. Only layers that `cv2.dnn` runs fast are used."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batches import CENTRE_WEIGHT, SHAPE_WEIGHT
from vision import _nets as nets
from vision._crops import PLANES

FEATURES = 128


def _conv(into: int, out: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    conv = nn.Conv2d(into, out, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(out), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv = _conv(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.conv(x))


class Finder(nn.Module):
    """A small feature pyramid; `vision._nets` names its output channels."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 24, 2), _Residual(24))
        self.down8 = nn.Sequential(_conv(24, 48, 2), _Residual(48), _Residual(48))
        self.down16 = nn.Sequential(_conv(48, 64, 2), *(_Residual(64) for _ in range(5)))
        self.up8 = nn.Sequential(_conv(64, 48, kernel=1), nn.Upsample(scale_factor=2))
        self.up4 = nn.Sequential(
            _Residual(48), _conv(48, 24, kernel=1), nn.Upsample(scale_factor=2)
        )
        last = nn.Conv2d(32, nets.FINDER_CHANNELS, 1)
        self.head = nn.Sequential(_conv(24, 32), last)
        assert last.bias is not None
        nn.init.constant_(last.bias[:2], -3.0)  # centres and hands are rare

    def forward(self, x: Tensor) -> Tensor:
        at4 = self.down4(x)
        at8 = self.down8(at4)
        out: Tensor = self.head(at4 + self.up4(at8 + self.up8(self.down16(at8))))
        return out


def finder_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    weight = target[:, SHAPE_WEIGHT]
    tiles = weight.sum().clamp(min=8)
    both = functional.binary_cross_entropy_with_logits(out[:, :2], target[:, :2], reduction="none")
    miss = (out[:, nets.CENTRE].sigmoid() - target[:, nets.CENTRE]) ** 2
    core = weight > 0
    guess, truth = out.permute(0, 2, 3, 1)[core], target.permute(0, 2, 3, 1)[core]
    error = guess[:, 2:] - truth[:, 2 : nets.FINDER_CHANNELS]
    share = weight[core][:, None] / tiles
    return {
        "centre": (both[:, nets.CENTRE] * miss * target[:, CENTRE_WEIGHT]).sum() / tiles,
        "hand": 2 * both[:, nets.HAND].mean(),
        "offset": 0.7 * (error[:, :2].abs() * share).sum(),
        "stretch": 2 * (error[:, 2:5].abs() * share).sum(),
        "angle": 0.6 * (error[:, 5:7].abs() * share).sum(),
        "top": 0.3 * (error[:, 7:] ** 2 * share).sum(),
    }


class TileReader(nn.Module):
    """Gives class scores, ink scores and the features that they were drawn from, in one row."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(_conv(PLANES, 32, 2, 4), _conv(32, 48, 2), _Residual(48)),
            *(_conv(48, 80, 2), _Residual(80), _Residual(80), _conv(80, 96, 2), _Residual(96)),
            nn.Flatten(),
            nn.Linear(96 * 9, FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
            nn.ReLU(),
        )
        self.head = nn.Linear(FEATURES, nets.CLASSES + len(nets.INKS))

    def forward(self, x: Tensor) -> Tensor:
        features = self.body(x)
        return torch.cat([self.head(features), features], dim=1)


def reader_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    """One value for each example, so that the hard ones can be shown more often."""
    classes, inks = out[:, : nets.CLASSES], out[:, nets.CLASSES : nets.CLASSES + len(nets.INKS)]
    entropy = partial(functional.cross_entropy, reduction="none", label_smoothing=0.002)
    return {"class": entropy(classes, target[:, 0]), "ink": 0.6 * entropy(inks, target[:, 1])}
