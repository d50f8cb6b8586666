"""The networks. `vision._nets` names their outputs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision._nets import nets

#: A batch holds few boxes, so the statistics that are kept follow it slowly.
_STEADY = 0.01


def _conv(into: int, out: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    conv = nn.Conv2d(into, out, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(out, momentum=_STEADY), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv = _conv(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.conv(x))


def _halving(into: int, out: int, depth: int, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(_conv(into, out, 2, kernel), *(_Residual(out) for _ in range(depth)))


class Finder(nn.Module):
    """A small feature pyramid. Each of its last cells answers for four, which is quicker."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 32, 2), _halving(32, 48, 2))
        self.down16 = nn.Sequential(
            _halving(48, 80, 5), _conv(80, 48, kernel=1), nn.Upsample(scale_factor=2)
        )
        last = nn.Conv2d(64, 4 * nets.FINDER_CHANNELS, 1)
        self.head = nn.Sequential(_Residual(48), _conv(48, 64), last, nn.PixelShuffle(2))
        assert last.bias is not None
        last.bias.data.view(-1, 4)[[nets.CENTRE, nets.HAND, nets.BACK]] = -3.0  # they are rare

    def forward(self, x: Tensor) -> Tensor:
        at8 = self.down8(x)
        out: Tensor = self.head(at8 + self.down16(at8))
        return out


class Masker(nn.Module):
    """A feature pyramid that gives a few masks, at half the size of its planes."""

    def __init__(self, planes: int, masks: int) -> None:
        super().__init__()
        self.planes = planes
        self.down4 = nn.Sequential(_conv(planes, 16, 2, 4), _halving(16, 24, 1))
        self.down8 = _halving(24, 40, 1)
        self.down16 = nn.Sequential(
            _halving(40, 64, 3), _conv(64, 40, kernel=1), nn.Upsample(scale_factor=2)
        )
        self.up = nn.Sequential(_Residual(40), _conv(40, 24, kernel=1), nn.Upsample(scale_factor=2))
        self.head = nn.Sequential(_Residual(24), nn.Conv2d(24, 4 * masks, 1), nn.PixelShuffle(2))

    def forward(self, x: Tensor) -> Tensor:
        at4 = self.down4(x)
        at8 = self.down8(at4)
        out: Tensor = self.head(at4 + self.up(at8 + self.down16(at8)))
        return out


def _planes(crops: Tensor) -> Tensor:
    """Lightness and two hues, evened out for exposure, and again each stretched by itself.

    Stretched, faint yellow on wood is as plain as black on white.
    """

    def middle(planes: Tensor) -> Tensor:
        return planes[:, :, 7:-7, 7:-7].mean(dim=(2, 3), keepdim=True)

    blue, green, red = crops[:, :1], crops[:, 1:2], crops[:, 2:]
    opposed = torch.cat([(blue + green + red) / 3, red - green, (red + green) / 2 - blue], dim=1)
    usual = middle(opposed)
    unusual = opposed - usual
    stretched = unusual * (0.5 / (middle(unusual * unusual) + 6).sqrt())
    evened = opposed * (2 / (usual[:, :1] + 12))
    return torch.cat([evened.clamp(-4, 4), stretched.clamp(-2, 2)], dim=1)


class TileReader(nn.Module):
    """Takes crops as planes from 0 to 255. Each stage halves them, and has a width and a depth."""

    def __init__(self, widths: tuple[int, int, int, int], depths: tuple[int, int, int]) -> None:
        super().__init__()
        first, second, third, last = widths
        self.early = nn.Sequential(
            _halving(6, first, depths[0], 4),
            _halving(first, second, depths[1]),
            _halving(second, third, depths[2]),
        )
        self.late = nn.Sequential(
            _halving(third, last, 1),
            nn.Flatten(),
            nn.Linear(last * 9, 2 * last, bias=False),
            nn.BatchNorm1d(2 * last, momentum=_STEADY),
            nn.ReLU(),
        )
        self.detail = nn.Sequential(_conv(third, 16, kernel=1), nn.Flatten())
        self.head = nn.Linear(2 * last + 16 * 36, nets.SHADE.stop)

    def forward(self, crops: Tensor) -> Tensor:
        x = self.early(_planes(crops).contiguous(memory_format=torch.channels_last))
        out = self.head(torch.cat([self.late(x), self.detail(x)], dim=1))
        features = [functional.normalize(out[:, part]) for part in (nets.DRAWING, nets.SHADE)]
        return torch.cat([out[:, : nets.DRAWING.start], *features], dim=1)


def networks() -> dict[str, nn.Module]:
    """The quick reader looks at every tile, and the close one at those that it leaves in doubt."""
    return {
        "finder": Finder(),
        "close": TileReader((48, 96, 160, 192), (1, 3, 4)),
        "quick": TileReader((32, 48, 64, 96), (0, 1, 3)),
    }
