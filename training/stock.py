"""Keeps the latest examples on the device that trains, and draws batches from them."""

from dataclasses import dataclass

import torch
from torch import Tensor

from training.augment import finder_planes, recut, relit, worn
from training.examples import CROPS_A_VIEW, KIND, LOOKS
from vision._nets import nets

CROPS_A_BOX = 2 * CROPS_A_VIEW
#: In a batch, for each box: its crops from either view, hard crops of any box, and windows.
COMPARED, HARD, WINDOWS = 7, 14, 5
#: Losses below and above which a crop's chance stays the same, as some cannot be read; and the
#: loss that a new one is taken to have.
EASY, HOPELESS, NEW = 0.02, 0.5, 0.4
#: Boxes kept for each one whose windows are: the finder draws fewer examples.
BOXES_A_WINDOW = 2


@dataclass(frozen=True)
class Crops:
    """A readers' batch: the crops to compare first, and then the hard ones."""

    pixels: Tensor
    labels: Tensor
    turns: Tensor
    slips: Tensor
    mirrored: Tensor
    boxes: int
    places: Tensor

    @property
    def kinds(self) -> Tensor:
        upright = self.labels[:, KIND]
        return upright + self.turns * (upright < nets.UNKNOWN)


class Stock:
    def __init__(self, room: int, device: torch.device) -> None:
        self._room, self._device, self.added = room, device, 0
        self._shelves: list[Tensor] = []
        self._hardness = torch.zeros(room * CROPS_A_BOX, device=device)
        self._shown = torch.zeros_like(self._hardness)
        self._turn_shares = torch.tensor(nets.TURN_SHARES, device=device)
        self._spreads = torch.tensor([0.4] * 15 + [0.8] * 26 + [1.7] * 8 + [2.6], device=device)

    def add(self, fields: list[Tensor]) -> None:
        """The fields of several `BoxExamples` take the place of the oldest."""
        rooms = [self._room] * 2 + [self._room // BOXES_A_WINDOW] * 2
        self._shelves = self._shelves or [
            torch.empty(room, *field.shape[1:], dtype=field.dtype, device=self._device)
            for room, field in zip(rooms, fields, strict=True)
        ]
        places = torch.arange(self.added, self.added + len(fields[0]), device=self._device)
        for shelf, field in zip(self._shelves, fields, strict=True):
            shelf[places % len(shelf)] = field.to(self._device, non_blocking=True)
        self._hardness.view(self._room, -1).index_fill_(0, places % self._room, NEW)
        self._shown.view(self._room, -1).index_fill_(0, places % self._room, 0)
        self.added += len(places)

    def _any(self, below: int, count: int) -> Tensor:
        return torch.randint(below, (count,), device=self._device)

    def windows(self, boxes: int) -> tuple[Tensor, Tensor]:
        pixels, targets = (shelf[: self.added].flatten(0, 1) for shelf in self._shelves[2:])
        places = self._any(len(pixels), boxes * WINDOWS)
        planes = pixels[places].permute(0, 3, 1, 2).float()
        lamps = torch.arange(len(places), device=self._device)
        planes[:boxes] = worn(planes[:boxes])  # only some: it takes longer than the finder does
        return finder_planes(relit(planes, lamps)), targets[places].float()

    def crops(self, boxes: int) -> Crops:
        kept, labels = (shelf[: self.added].flatten(0, 1) for shelf in self._shelves[:2])
        within, whole = torch.arange(2 * COMPARED, device=self._device), self._pairs(labels, boxes)
        reach = self._hardness[: len(kept)].cumsum(0, dtype=torch.float64)
        hard = torch.searchsorted(reach, torch.rand(boxes * HARD, device=self._device) * reach[-1])
        places = torch.cat([whole.flatten(), hard]).clamp(max=len(kept) - 1)
        turns = torch.multinomial(self._turn_shares, len(places), replacement=True)
        lamps = torch.arange(len(places), device=self._device)
        # A box's tiles mostly face one way, so that they can be compared. Each view has its lamp,
        # and half of the time one camera took both.
        in_box, shared = (
            turns[: whole.numel()].view(boxes, -1),
            lamps[: whole.numel()].view(boxes, -1),
        )
        in_box[:] = (in_box[:, :1] + 2 * (self._any(7, whole.numel()).view(boxes, -1) == 0)) % 4
        shared[:] = shared[:, :1] + within // COMPARED * self._any(2, boxes)[:, None]
        spreads = self._spreads[self._any(len(self._spreads), len(places))]
        pixels, slips = recut(kept[places].permute(0, 3, 1, 2).float(), turns, spreads)
        # Only numbers are mirrored, and only among the hard crops, which are half of the batch.
        kinds = labels[places, KIND]
        mirrored = (kinds > 0) & (kinds < nets.UNKNOWN)
        mirrored &= torch.rand(len(places), device=self._device) < 2 * nets.MIRRORED_SHARE
        mirrored[: whole.numel()] = False
        pixels = relit(worn(pixels.flip(3).where(mirrored[:, None, None, None], pixels)), lamps)
        return Crops(pixels, labels[places], turns, slips, mirrored, boxes, places)

    def _pairs(self, labels: Tensor, boxes: int) -> Tensor:
        """For some boxes, the harder the likelier, mostly the same symbols from both views."""
        hardness = self._hardness[: len(labels)].view(-1, CROPS_A_BOX).sum(dim=1)
        first = torch.multinomial(hardness, boxes)[:, None] * CROPS_A_BOX
        places = first + torch.arange(CROPS_A_BOX, device=self._device)
        wanted = torch.rand(boxes, nets.SYMBOLS + 2, device=self._device)
        wanted = wanted.gather(1, labels[places, LOOKS].clamp(min=-1) + 1)
        wanted = (wanted + 0.3 * torch.rand_like(wanted)).view(boxes, 2, -1)
        return places.view(boxes, 2, -1).gather(2, wanted.topk(COMPARED)[1]).flatten(1)

    def note(self, batch: Crops, losses: Tensor) -> None:
        """Take in how badly each crop was read: the worse, the more often it is shown."""
        # Less so each time, or the network would learn by heart the crops that cannot be read.
        self._shown[batch.places] += 1
        recent = losses.nan_to_num().clamp(EASY, HOPELESS)
        self._hardness[batch.places] = recent / self._shown[batch.places]
