"""Cuts and lights stored examples anew each time, on the device that trains.

Pictures are stacks of BGR planes, from 0 to 255.
"""

import torch
from torch import Tensor
from torch.nn import functional

from vision._nets import nets
from vision._nets.crops import CROP, KEPT_CROP, KEPT_TILE, TILE


def _uniform(low: float, high: float, like: Tensor, *shape: int) -> Tensor:
    """One value for each of `like`, or one array of `shape`."""
    return torch.empty(len(like), *(shape or (1, 1, 1)), device=like.device).uniform_(low, high)


def _normal(spread: float, like: Tensor, *shape: int) -> Tensor:
    return spread * torch.randn(len(like), *(shape or (1, 1, 1)), device=like.device)


def _sometimes(share: float, like: Tensor) -> Tensor:
    return (_uniform(0, 1, like) < share).float()


def relit(pixels: Tensor, lamps: Tensor) -> Tensor:
    """Under another lamp and tone curve, which pictures with one number in `lamps` share."""
    warmth, green = _normal(0.09, pixels)[lamps], _normal(0.025, pixels)[lamps]
    gain = torch.cat([-1.3 * warmth, green, 0.7 * warmth], dim=1) + _uniform(-0.3, 0.15, pixels)
    grey = pixels.mean(dim=1, keepdim=True)
    pixels = grey.lerp(pixels, _uniform(0.68, 1.3, pixels)[lamps]) * gain.exp()
    pixels = (pixels + _uniform(-8, 14, pixels)[lamps]).clamp(0, 255) / 255
    return 255 * pixels ** _uniform(-0.28, 0.28, pixels)[lamps].exp()


def worn(pixels: Tensor) -> Tensor:
    """Now and then smeared, softer, sharper, partly in shadow or noisy."""
    soft = functional.avg_pool2d(pixels, 3, 1, 1, count_include_pad=False)
    smeared = functional.avg_pool2d(pixels, (1, 5), 1, (0, 2), count_include_pad=False)
    pixels = pixels.lerp(smeared, _sometimes(0.08, pixels) * _uniform(0.4, 1, pixels))
    # A far tile has few pixels, and a camera keeps even fewer of its colour.
    coarse = functional.interpolate(functional.avg_pool2d(soft, 2), scale_factor=2, mode="bilinear")
    tint = coarse - pixels - (coarse - pixels).mean(dim=1, keepdim=True)
    pixels = pixels + tint * _sometimes(0.15, pixels)
    softness = _sometimes(0.15, pixels) * _uniform(0, 1, pixels) - _sometimes(0.2, pixels)
    ramp = torch.linspace(-1, 1, pixels.shape[-1], device=pixels.device)
    angle = _uniform(0, 6.283, pixels)
    depth = angle.cos() * ramp + angle.sin() * ramp[:, None] - _uniform(-0.6, 0.6, pixels)
    shadow = (depth * _uniform(1, 3.4, pixels).exp()).clamp(0, 1) * _sometimes(0.08, pixels)
    pixels = pixels.lerp(soft, softness).lerp(coarse, _sometimes(0.05, pixels))
    pixels = pixels * (1 - shadow * _uniform(0.25, 0.62, pixels))
    grain = _sometimes(0.2, pixels) * _uniform(0.5, 4, pixels)
    return (pixels + grain * torch.randn_like(pixels)).clamp(0, 255)


def finder_planes(pixels: Tensor) -> Tensor:
    """As `nets.finder_input`, where the rest of the picture may be brighter than a window."""
    samples = pixels[:, :, ::8, ::8].flatten(1)
    white = samples.topk(round(nets.HIGHLIGHTS * samples.shape[1]))[0][:, -1, None, None, None]
    white = white.clamp(min=nets.DARKEST_WHITE) * (_normal(0.25, pixels).abs() - 0.08).exp()
    return pixels * (3.5 / white) - 2


def recut(kept: Tensor, turns: Tensor, spread: Tensor) -> tuple[Tensor, Tensor]:
    """As the finder might cut them out, and the slips that a reader should see in that.

    So many more quarters of `turned` as `turns` says would set each upright.
    """
    cos, sin = (wave(turns * torch.pi / 2).round() for wave in (torch.cos, torch.sin))
    way = torch.stack([cos, sin, -sin, cos], dim=1).view(-1, 2, 2)
    spread, same = spread.view(-1, 1, 1), torch.eye(2, 3, device=kept.device)
    axes = (same[:, :2] + spread * _normal(0.045, kept, 2, 2)) @ way
    axes = axes * (spread * _normal(0.04, kept, 1, 1)).exp()
    shift = spread * _normal(0.04, kept, 2, 1)
    slip = torch.linalg.inv_ex(axes)[0] @ torch.cat([way, -shift], dim=2) - same
    move = torch.cat([axes * CROP / TILE, 2 * shift], dim=2) * KEPT_TILE / KEPT_CROP
    grid = functional.affine_grid(move, [len(kept), 3, CROP, CROP], align_corners=False)
    crops = functional.grid_sample(kept, grid, padding_mode="border", align_corners=False)
    return crops, slip.flatten(1) / nets.SLIP_UNIT
