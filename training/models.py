"""The networks. `vision._nets.nets` names their outputs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision._nets import nets
from vision._nets.crops import CROP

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


def _doubling(into: int, out: int, depth: int) -> nn.Sequential:
    blocks = (_Residual(into) for _ in range(depth))
    return nn.Sequential(*blocks, _conv(into, out, kernel=1), nn.Upsample(scale_factor=2))


class Finder(nn.Module):
    """A small feature pyramid."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(_conv(3, 16, 2, 4), _halving(16, 24, 1))
        self.down8, self.down16 = _halving(24, 48, 2), _halving(48, 64, 5)
        self.up8, self.up4 = _doubling(64, 48, 0), _doubling(48, 24, 1)
        last = nn.Conv2d(32, nets.FINDER_CHANNELS, 1)
        self.head = nn.Sequential(_conv(24, 32), last)
        assert last.bias is not None
        last.bias.data[[nets.CENTRE, nets.HAND, nets.BACK]] = -3.0  # they are rare

    def forward(self, x: Tensor) -> Tensor:
        at4 = self.down4(x)
        at8 = self.down8(at4)
        out: Tensor = self.head(at4 + self.up4(at8 + self.up8(self.down16(at8))))
        return out


def _as_ink_on_a_face(crops: Tensor) -> Tensor:
    """Colours against the usual one, which cancels the lamp; that one's hue; and the ink.

    The last says how far each pixel has gone towards the most unusual colour. Faint yellow then
    looks like black, and so does white on blue.
    """
    samples = crops[:, :, 7:-7:3, 7:-7:3].flatten(2)
    faces = samples.topk(72)[0][:, :, -1, None, None] + 6
    colours = ((crops + 6) * (2 / faces) - 2).clamp(max=2)
    hues = (faces[:, ::2] / faces[:, 1:2]).log().clamp(-1.5, 1.5).expand(-1, -1, CROP, CROP)

    def less_grey(planes: Tensor) -> Tensor:  # changes of brightness alone are mostly grain
        return planes - 0.6 * planes.mean(dim=1, keepdim=True)

    inner = less_grey(colours[:, :, 9:-9:2, 10:-10:2].flatten(2))
    strongest = (inner * inner).sum(dim=1, keepdim=True).topk(8)[1].expand(-1, 3, -1)
    ink = inner.gather(2, strongest).mean(dim=2)
    weights = less_grey(ink) / ((ink * ink).sum(dim=1, keepdim=True) + 0.01)
    along = (colours * weights[:, :, None, None]).sum(dim=1, keepdim=True)
    return torch.cat([colours, hues, 2.5 * along.clamp(-0.3, 1.3)], dim=1)


def _stretched(crops: Tensor) -> Tensor:
    """Lightness and two hues, each stretched. This assumes nothing of what is ink."""

    def middle(planes: Tensor) -> Tensor:
        return planes[:, :, 7:-7, 7:-7].mean(dim=(2, 3), keepdim=True)

    blue, green, red = crops[:, :1], crops[:, 1:2], crops[:, 2:]
    opposed = torch.cat([(blue + green + red) / 3, red - green, (red + green) / 2 - blue], dim=1)
    opposed = opposed - middle(opposed)
    return (opposed / (middle(opposed * opposed) + 6).sqrt()).clamp(-4, 4) / 2


class TileReader(nn.Module):
    """Takes crops as planes from 0 to 255."""

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(_halving(9, 32, 1, 4), _halving(32, 48, 3), _halving(48, 80, 4))
        self.late = nn.Sequential(
            _halving(80, 96, 1),
            nn.Flatten(),
            nn.Linear(96 * 9, 128, bias=False),
            nn.BatchNorm1d(128, momentum=_STEADY),
            nn.ReLU(),
        )
        self.detail = nn.Sequential(_conv(80, 16, kernel=1), nn.Flatten())
        self.head = nn.Linear(128 + 16 * 36, nets.SHADE.stop)

    def forward(self, crops: Tensor) -> Tensor:
        planes = torch.cat([_as_ink_on_a_face(crops), _stretched(crops)], dim=1)
        x = self.early(planes.contiguous(memory_format=torch.channels_last))
        out = self.head(torch.cat([self.late(x), self.detail(x)], dim=1))
        features = [functional.normalize(out[:, part]) for part in (nets.DRAWING, nets.SHADE)]
        return torch.cat([out[:, : nets.DRAWING.start], *features], dim=1)


def networks() -> dict[str, nn.Module]:
    return {"finder": Finder(), "reader": TileReader()}
