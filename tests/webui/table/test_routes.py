import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pillow_heif import from_pillow


def read(client, data, name="table.jpg", **fields):
    return client.post("/api/read", data={"photo": (BytesIO(data), name), **fields})


def rows(reading):
    return sorted(" ".join(tile["tile"] for tile in row["tiles"]) for row in reading["sets"])


def encoded(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_photo_gets_a_reading(client, samples):
    sample = samples["two-reds.jpg"]
    reading = read(client, sample["path"].read_bytes(), "Zoë's.jpg").json
    assert rows(reading) == sorted(sample["sets"])
    assert (reading["status"], reading["reason"]) == ("invalid", "repeated_colour")
    assert reading["photo"] == "Zoë's.jpg"
    assert reading["ms"] > 0
    assert "preview" not in reading


@pytest.mark.parametrize("kind", ["EXIF", "HEIC"])
def test_the_preview_is_upright_like_the_outlines(client, samples, kind):
    sample = samples["first-sets.jpg"]
    upright = Image.open(sample["path"])
    if kind == "EXIF":
        exif = Image.Exif()
        exif[0x0112] = 6
        data = encoded(upright.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)
    else:
        from_pillow(upright).save(file := BytesIO(), enc_params={"preset": "ultrafast"})
        data = file.getvalue()
    reading = read(client, data, preview="true").json
    preview = reading["preview"]
    shown = Image.open(BytesIO(base64.b64decode(preview["url"].split(",")[1])))
    assert (preview["width"], preview["height"]) == upright.size
    assert not shown.getexif()
    difference = np.asarray(shown, float) - np.asarray(upright.resize(shown.size), float)
    assert np.abs(difference).mean() < 10
    found = [np.mean(tile["outline"], axis=0) for row in reading["sets"] for tile in row["tiles"]]
    for tile in sample["tiles"]:
        assert np.linalg.norm(found - np.mean(tile["outline"], axis=0), axis=1).min() < 20


def test_a_photo_without_tiles_is_empty_with_advice(client):
    reading = read(client, encoded(Image.new("RGB", (320, 240), "tan"), "PNG")).json
    assert (reading["status"], reading["sets"]) == ("empty", [])
    assert reading["advice_messages"]


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({}, "not_a_picture"),
        ({"house": ["wrap", "one-joker"]}, "not_a_picture"),
        ({"house": '["wrap"]'}, "not_a_picture"),
        ({"house": ["wrap", "fly"]}, "unknown_house_rule"),
        ({"rules": "poker"}, "unknown_rules"),
        ({"inks": "RRRR"}, "bad_inks"),
    ],
)
def test_options_are_checked_before_the_file(client, fields, error):
    response = read(client, b"%PDF-1.7", "rules.pdf", **fields)
    assert (response.status_code, response.json["error"]) == (400, error)


@pytest.mark.parametrize(
    ("row", "status"),
    [
        ({"tiles": [{"tile": "R1"}, {"tile": "R2"}]}, "invalid"),
        ({"tiles": [{"tile": "R1"}, {"tile": "R2", "sure": False}]}, "unsure"),
        ({"tiles": [{"tile": "R1"}, {"tile": "R2"}], "doubt": "edge"}, "unsure"),
    ],
)
def test_a_corrected_table_keeps_its_doubts(client, row, status):
    assert client.post("/api/check", json={"sets": [row]}).json["status"] == status


def test_only_the_samples_are_served(client, samples):
    with client.get("/samples/jokers.jpg") as response:
        assert response.data == samples["jokers.jpg"]["path"].read_bytes()
    assert client.get("/samples/__init__.py").json["error"] == "not_found"


def test_a_wrong_method_names_the_right_one(client):
    response = client.get("/api/read")
    assert (response.status_code, response.json["error"]) == (405, "wrong_method")
    assert "POST" in response.allow


def test_a_rack_is_left_out_and_blurred_only_on_request(client, photo_of):
    def read(jpeg, **fields):
        form = {"photo": (BytesIO(jpeg), "table.jpg"), "preview": "true", **fields}
        return client.post("/api/read", data=form).json

    assert len(read(photo_of("R1 R2 R3"))["sets"]) == 2
    reading = read(photo_of("R1 R2 R3"), racks="likely")
    assert (reading["message"], len(reading["racks"])) == ("Yes, that is a set!", 1)
    assert len(read(base64.b64decode(reading["preview"]["url"].partition(",")[2]))["sets"]) == 1
    assert "racks" not in read(photo_of(""), racks="likely")
