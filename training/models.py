"""The networks and their losses. Only layers that `cv2.dnn` runs fast are used."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batches import CENTRE_WEIGHT, INK, KIND, SHAPE_WEIGHT, SLIP
from training.difficulty import SYMBOL_OF
from training.lessons import BOX, IS_EXAMPLE
from training.shards import NO_INK
from vision._nets import nets
from vision._nets.crops import PLANES

FEATURES = 128
#: The score of an answer that a box does not offer.
RULED_OUT = -1e4
#: The losses that make no crop a hard one: nothing can tell which way up a round 8 or joker lies.
ASIDE = ("turn", "slip")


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
    """A small feature pyramid; `vision._nets.nets` names its output channels."""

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
    classes, inks = out[:, : nets.CLASSES], out[:, nets.INK_SCORES]
    entropy = partial(functional.cross_entropy, reduction="none", label_smoothing=0.002)
    kind, ink = target[:, [KIND, INK]].long().T
    symbol = _symbol_entropy(classes, kind)
    turn = entropy(classes, kind) - symbol
    return {"symbol": symbol, "turn": 0.5 * turn, "ink": 0.6 * entropy(inks, ink)}


def _symbol_entropy(scores: Tensor, kind: Tensor) -> Tensor:
    """Cross entropy that does not mind which way up the symbol is taken to be."""
    symbols = torch.tensor(SYMBOL_OF)
    right = symbols == symbols[kind, None]
    return scores.logsumexp(dim=1) - scores.where(right, RULED_OUT).logsumexp(dim=1)


class CloseReader(nn.Module):
    """A deeper reader, whose features are made for comparing a tile with its box's examples."""

    #: The place in `early` and `late` of each block that it takes over from a `TileReader`.
    _INHERITED = (0, 2, 3, 6, 7, 9, 11, 12, 13, 14, 15, 16)

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(
            *(_conv(PLANES, 32, 2, 4), _Residual(32)),
            *(_conv(32, 48, 2), *(_Residual(48) for _ in range(3))),
            *(_conv(48, 80, 2), *(_Residual(80) for _ in range(4))),
        )
        self.late = nn.Sequential(*list(TileReader().body)[6:])
        self.detail = nn.Sequential(_conv(80, 16, kernel=1), nn.Flatten())
        self.head = nn.Linear(FEATURES + 16 * 36, nets.SLIP.stop)

    def forward(self, x: Tensor) -> Tensor:
        x = self.early(x)
        out: Tensor = self.head(torch.cat([self.late(x), self.detail(x)], dim=1))
        return out

    @torch.no_grad()
    def grow_from(self, reader: TileReader) -> None:
        """Start by answering nearly as `reader` does: the further blocks add almost nothing."""
        blocks = [*self.early, *self.late]
        for module in self.early.modules():
            if isinstance(module, nn.BatchNorm2d):
                module.weight.fill_(0.03)
        for place, block in zip(self._INHERITED, reader.body, strict=True):
            blocks[place].load_state_dict(block.state_dict())
        answers = slice(nets.INK_SCORES.stop)
        self.head.weight[answers] = functional.pad(reader.head.weight, (0, 16 * 36))
        self.head.bias[answers] = reader.head.bias


def close_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    """The reader's losses, the same again with the help of a box's examples, and the slip."""
    kind, ink, box = target[:, [KIND, INK, BOX]].long().T
    example = target[:, IS_EXAMPLE] == 1
    asked, same_box = (box >= 0) & ~example, box[:, None] == box[example]

    def likeness(columns: slice) -> Tensor:
        features = functional.normalize(out[:, columns])
        return features @ features[example].T

    shows = functional.one_hot(kind[example], nets.CLASSES).float()
    gain = (nets.DRAWING_WEIGHT * (likeness(nets.DRAWING) - nets.FAMILIAR) * same_box) @ shows
    offered = (same_box.float() @ shows > 0) | (torch.arange(nets.CLASSES) >= nets.FACE_DOWN)
    gain = gain.where(offered, RULED_OUT)
    inked = (ink[example, None] == torch.arange(len(nets.INKS))).float()
    counts = same_box.float() @ inked
    shade = nets.SHADE_WEIGHT * (likeness(nets.SHADE) * same_box) @ inked / counts.clamp(min=1)
    shade = shade.where(counts > 0, RULED_OUT)
    ink = ink.where(counts.gather(1, ink.clamp(min=0)[:, None])[:, 0] > 0, NO_INK)
    entropy = partial(functional.cross_entropy, target=ink, reduction="none")
    # Likeness must also do alone, for the box whose digits or inks the classes get wrong.
    alone = _symbol_entropy(gain, kind) * (kind < nets.FACE_DOWN) + 0.6 * entropy(shade)
    slip = (out[:, nets.SLIP] - target[:, SLIP]).abs().mean(dim=1)
    return reader_losses(out, target) | {
        "slip": 1.5 * slip * (kind < nets.FACE_DOWN),
        "box symbol": 1.5 * asked * _symbol_entropy(out[:, : nets.CLASSES] + gain, kind),
        "box ink": 1.5 * asked * entropy(out[:, nets.INK_SCORES] + shade),
        "alone": 0.3 * asked * alone,
    }
