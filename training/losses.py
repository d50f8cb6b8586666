"""What the networks are trained to do."""

from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from training.examples import BACK, INK, LOOKS
from training.stock import COMPARED, Crops
from training.windows import CENTRE_WEIGHT, SHAPE_WEIGHT
from vision._nets import nets

#: The score of an answer that is not offered.
RULED_OUT = -1e4

_binary = partial(functional.binary_cross_entropy_with_logits, reduction="none")
_entropy = partial(functional.cross_entropy, reduction="none", label_smoothing=0.001)


def finder_losses(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    # Backs matter less, and have no top.
    is_back = (target[:, nets.BACK, None] > 0).float()
    weight = target[:, SHAPE_WEIGHT, None] * (1 - 0.6 * is_back)
    tiles = weight.sum().clamp(min=8)
    error, share = out[:, : nets.BACK] - target[:, : nets.BACK], weight / tiles

    def centres(channel: int) -> Tensor:
        guess, truth = out[:, channel], target[:, channel]
        miss = _binary(guess, truth) * (guess.sigmoid() - truth) ** 2
        return (miss * target[:, CENTRE_WEIGHT]).sum() / tiles

    return {
        "centre": centres(nets.CENTRE),
        "back": 0.4 * centres(nets.BACK),
        "hand": 2 * _binary(out[:, nets.HAND], target[:, nets.HAND]).mean(),
        "offset": 0.7 * (error[:, nets.OFFSET].abs() * share).sum(),
        "stretch": 2 * (error[:, 4:7].abs() * share).sum(),
        "angle": 0.6 * (error[:, 7:9].abs() * share).sum(),
        "row": 0.5 * (error[:, 9:11] ** 2 * share * (1 - 0.5 * is_back)).sum(),
        "top": 0.2 * (error[:, 11:13] ** 2 * share * (1 - is_back)).sum(),
    }


def _one_of(scores: Tensor, right: Tensor) -> Tensor:
    """Cross entropy where any of several answers is right."""
    return scores.logsumexp(dim=-1) - scores.where(right, RULED_OUT).logsumexp(dim=-1)


def reader_losses(out: Tensor, batch: Crops) -> tuple[dict[str, Tensor], Tensor]:
    """The losses, and how badly each crop's symbol and ink were read."""
    classes, kinds = out[:, : nets.CLASSES], batch.kinds
    every = torch.arange(nets.CLASSES, device=out.device)
    shows = every - every % 4 * (every < nets.UNKNOWN)
    numbers, straight = (every >= 4) & (every < nets.UNKNOWN), ~batch.mirrored
    # A mirrored 2 may be any number, or a plain 5 could never be sure.
    symbol = _one_of(classes, (shows == shows[kinds, None]).where(straight[:, None], numbers))
    ink = _entropy(out[:, nets.INK_SCORES], batch.labels[:, INK])
    slip = (out[:, nets.SLIP] - batch.slips).abs().mean(dim=1)
    losses = {
        "symbol": symbol,
        "turn": 0.4 * (_entropy(classes, kinds) - symbol) * straight,
        "ink": 1.6 * ink,
        "slip": 0.4 * slip * (kinds < nets.NOT_A_TILE) * straight,
        "mirror": 0.4 * _binary(out[:, nets.MIRRORED], batch.mirrored.float()) * numbers[kinds],
    }
    means = {name: loss.mean() for name, loss in losses.items()}
    return means | _comparing(out, batch), (symbol + 2 * ink).detach()


def copying_losses(out: Tensor, better: Tensor) -> dict[str, Tensor]:
    """The quick reader also learns from the close one, so that their features can be compared."""

    def differs(part: slice) -> Tensor:
        own, wanted = (rows[:, part].log_softmax(dim=1) for rows in (out, better))
        return functional.kl_div(own, wanted, reduction="batchmean", log_target=True)

    features = (out - better)[:, nets.DRAWING.start :].square().sum(dim=1).mean()
    return {"copy": differs(slice(nets.CLASSES)) + differs(nets.INK_SCORES) + 0.5 * features}


def _comparing(out: Tensor, batch: Crops) -> dict[str, Tensor]:
    """Each tile of a box is to find its like in the other view, or none; and to know its ink's."""

    def by_box(rows: Tensor) -> Tensor:
        return rows[: batch.boxes * 2 * COMPARED].view(batch.boxes, 2 * COMPARED, *rows.shape[1:])

    def odds(columns: slice) -> Tensor:
        features = by_box(out[:, columns])
        return nets.LIKENESS_WEIGHT * (features @ features.mT - nets.FAMILIAR)

    def same(values: Tensor) -> Tensor:
        return (values[:, :, None] == values[:, None]) & (values >= 0)[:, None]

    looks, inks = by_box(batch.labels[:, LOOKS]), by_box(batch.labels[:, INK])
    view = torch.arange(2 * COMPARED, device=out.device) // COMPARED
    examples = (view[:, None] != view) & (looks >= 0)[:, None]
    alike = same(looks) & examples
    right = alike & (same(by_box(batch.turns)) | (looks == BACK)[:, None])
    # The same symbol the other way up is neither right nor wrong: an 8 looks the same.
    scores = functional.pad(
        odds(nets.DRAWING).where(right | (examples & ~alike), RULED_OUT), (0, 1)
    )
    drawing = _one_of(scores, torch.cat([right, ~right.any(dim=2, keepdim=True)], dim=2))
    # Boxes that the classes cannot read are few, and are those that need this most.
    strange = by_box(batch.kinds == nets.UNKNOWN)
    inked = (inks >= 0)[:, :, None] & (inks >= 0)[:, None]
    shade = _binary(odds(nets.SHADE), same(inks).float()) * inked
    return {"drawing": 0.35 * (drawing * (1 + strange)).mean(), "shade": 1.5 * shade.mean()}
