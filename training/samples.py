"""`python -m training.samples` renders `sample_images/` again, with tiles never trained on."""

import json
from pathlib import Path

import numpy as np

from engine import format_table, parse_table
from training.render.camera import Camera, add_grain, to_jpeg
from training.render.layouts import moved, row
from training.render.paint import blur, colour, noise, tinted, to_bytes
from training.render.scenes import held_out_stage
from training.render.surfaces import wood

#: Name, seed of the box, table (a slash starts a new line of sets) and verdict.
SAMPLES = [
    ("first-sets", 27, "R3 R4 R5 / B7 G7 Y7", "valid"),
    ("a-gap", 4, "B6 B7 B9 / R2 G2 Y2 B2", "invalid"),
    ("jokers", 16, "G4 J G6 G7 / R10 B10 J", "valid"),
    ("two-reds", 36, "R8 B8 R8 / Y1 Y2 Y3 Y4", "invalid"),
    (
        "full-table",
        27,
        "R1 R2 R3 R4 | B9 G9 Y9 / G5 G6 G7 | Y6 Y7 J Y9 / B2 B3 B4 | R10 B10 Y10",
        "valid",
    ),
    ("only-two", 7, "G3 G4 | R5 B5 Y5 / B7 B8 B9 B10", "invalid"),
    ("out-of-order", 4, "Y3 Y5 Y4 / R6 G6 B6", "valid"),
    ("pushed-together", 16, "R1 R2 R3 B8 G8 Y8 / G1 G2 G3", "invalid"),
]
BETWEEN_SETS = 1.4  # tile widths


def render(seed: int, table: str) -> tuple[bytes, dict[str, object]]:
    rng = np.random.default_rng([seed, len(table)])
    lines = [parse_table(line) for line in table.split("/")]
    widths = [sum(len(tiles) + BETWEEN_SETS for tiles in line) - BETWEEN_SETS for line in lines]
    tile_width = min(130, 1200 / (max(widths) + 3.5))
    camera = Camera(1200, 900, tile_width, tilt=rng.uniform(0.2, 0.45), focal_length=1.3)
    top = wood(rng, 512, 512, colour(rng, (20, 30), (0.5, 0.65), (0.35, 0.55)), held_out=True)
    if seed % 3 == 1:
        cloth = colour(rng, (150, 215), (0.45, 0.6), (0.4, 0.55))
        top = tinted(1 + 0.04 * noise(rng, 512, 512, 256, 256), cloth)
    stage, things = held_out_stage(rng, camera, seed, top), []
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x, y = -width / 2 + rng.normal(0, 0.3), (number - (len(lines) - 1) / 2) * 2.5
        for tiles in line:
            to = np.array([x + len(tiles) / 2, y])
            things += moved(row(rng, tiles, 0.25), to, rng.normal(0, 0.07))
            x += len(tiles) + BETWEEN_SETS
    shot = stage.shoot(things)
    light = tinted(1 + 0.04 * noise(rng, camera.width, camera.height, 3, 3), np.ones(3))
    pixels = add_grain(rng, blur(to_bytes(shot.picture * light), 0.7), 1.5)
    labels = [
        {"tile": str(tile), "outline": q.round().astype(int).tolist()} for tile, q in shot.tiles
    ]
    sets = [format_table([tiles]) for line in lines for tiles in line]
    return to_jpeg(pixels, 80), {"rendered": True, "sets": sets, "tiles": labels}


def main() -> None:
    folder, lines = Path(__file__).parents[1] / "sample_images", []
    for name, seed, table, status in SAMPLES:
        jpeg, label = render(seed, table)
        (folder / f"{name}.jpg").write_bytes(jpeg)
        lines.append(f'"{name}.jpg": {json.dumps({"status": status, **label})}')
    (folder / "labels.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
