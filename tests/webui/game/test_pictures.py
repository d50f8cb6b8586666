"""Photos of a game: cut to the play area, small, bare, capped and deleted."""

from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

from webui.storage.games.store import Store

TOP_HALF = [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]


def noisy_photo(width=320, height=240):
    pixels = np.random.default_rng(0).integers(0, 256, (height // 8, width // 8, 3), np.uint8)
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Make] = "A secret camera"
    Image.fromarray(pixels).resize((width, height)).save(file, "JPEG", exif=exif)
    return file.getvalue()


def seen(table):
    """Each tile's outline starts at its own number."""

    def spot(tile):
        return {"tile": tile, "outline": [[int(tile[1:]), 0], [50, 0], [50, 70], [0, 70]]}

    return [{"tiles": list(map(spot, row.split()))} for row in table.split("|")]


def test_a_rack_in_view_is_neither_read_nor_shown(new_game, client, photo_of, area):
    def read(game):
        photo = (BytesIO(photo_of("R1 R2 J")), "table.jpg")
        return client.post(f"{game.path}/read", data={"photo": photo}).json

    whole, cut = read(new_game()), read(new_game(area=area))
    assert sum(len(row["tiles"]) for row in whole["sets"]) == 9
    assert [len(row["tiles"]) for row in cut["sets"]] == [3]
    assert len(cut["preview"]["url"]) < len(whole["preview"]["url"])


def test_a_stored_photo_is_cut_small_and_bare(new_game, client):
    game = new_game(area=TOP_HALF)
    game.turn("R1 R2 R3", photo=noisy_photo(2400, 1800))
    preview = game.get("/table")["preview"]
    assert (preview["width"], preview["height"]) == (2400, 1800)
    jpeg = client.get(preview["url"]).data
    pixels = np.array(Image.open(BytesIO(jpeg)))
    assert pixels.shape == (1200, 1600, 3)
    assert np.ptp(pixels[:590], axis=(0, 1)).min() > 200
    assert np.ptp(pixels[620:], axis=(0, 1)).max() < 4
    assert b"secret" not in jpeg
    assert b"Exif" not in jpeg


def test_a_dispute_shows_only_pictures_of_its_own_tables(new_game):
    game = new_game()
    game.turn(sets=seen("R1 R2 R3 | B4 B5 B6"), photo=noisy_photo())
    game.turn(sets=seen("B6 B5 B4 | R1 R2 R3"), photo=noisy_photo(), draw=True)
    game.turn("R1 R2 R3 R4 | B4 B5 B6")
    drew, typed = game.get("/history/2"), game.get("/history/3")
    assert drew["before"]["preview"] != drew["after"]["preview"] == typed["before"]["preview"]
    assert drew["after"]["sets"] == seen("R1 R2 R3 | B4 B5 B6")
    assert typed["after"]["preview"] is None


def test_pictures_go_with_their_turn_and_their_game(new_game, client, tmp_path):
    file, game = tmp_path / "data" / "games.sqlite3", new_game(players=["Ana", "Wilhelmina"])
    empty = file.stat().st_size
    urls = []
    for _ in range(3):
        game.turn(draw=True, photo=noisy_photo())
        urls.append(game.get("/table")["preview"]["url"])
    game.post("undo")
    assert [client.get(url).status_code for url in urls] == [200, 200, 404]
    client.delete(game.path)
    assert client.get(urls[0]).status_code == 404
    assert file.stat().st_size == empty
    assert b"JFIF" not in file.read_bytes()
    assert b"Wilhelmina" not in file.read_bytes()


def test_the_oldest_pictures_make_room(app, client, new_game, tmp_path):
    old = new_game()
    old.turn(draw=True, photo=noisy_photo())
    size = len(client.get(old.get("/table")["preview"]["url"]).data)
    app.extensions["games"] = Store(tmp_path / "data", picture_cap=2 * size)
    new = new_game()
    for _ in range(2):
        new.turn(draw=True, photo=noisy_photo())
    assert old.get("/history/1")["after"]["preview"] is None
    assert new.get("/history/1")["after"]["preview"]
