"""What a live table remembers of the tables that rested."""

import numpy as np

from engine import Rules
from vision import Layout, Photo, SeenSet, SeenTile
from webui.referee.live import live_table


def test_only_the_last_fifty_tables_are_kept(monkeypatch):
    table, clock = live_table.LiveTable(), [0]
    monkeypatch.setattr(live_table, "monotonic", lambda: clock[0])
    photo = Photo.from_pixels(np.full((24, 32, 3), 120, np.uint8))
    outline, kinds = ((8, 8), (16, 8), (16, 18), (8, 18)), list(dict.fromkeys(Rules().box))
    for number in range(53):
        layout = Layout((SeenSet((SeenTile(kinds[number % len(kinds)], True, outline),)),))
        for _ in range(3):  # other settings have the table read anew
            clock[0] += 1
            table.see(lambda: photo, lambda *_, read=layout: read, None, number)
    assert [rest.number for rest in table.rests] == list(range(4, 54))
