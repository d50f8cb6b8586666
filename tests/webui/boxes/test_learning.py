"""Learning, correcting and reporting, with the real networks."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import ExifTags, Image

from tests.webui.test_examples import assert_examples_hold
from training.photos import load_photos
from vision import Reader

SQUARE = [[100, 100], [180, 100], [180, 200], [100, 200]]


def send(client, path, photo, labels, **fields):
    data = {"photo": (BytesIO(photo), "a.jpg"), "labels": json.dumps(labels), **fields}
    return client.post(path, data=data)


def plain_photo(size=(400, 300), **options):
    Image.new("RGB", size, "tan").save(file := BytesIO(), "JPEG", **options)
    return file.getvalue()


def test_the_documented_examples(rummy, client, box_photo, monkeypatch):
    monkeypatch.chdir(box_photo().parent)
    assert_examples_hold("boxes.md", rummy, client)


def test_the_exit_status_says_whether_all_was_learned(rummy, box_photo):
    assert rummy("learn", "whole", box_photo()).exit_code == 0

    rows = " | ".join(" ".join(f"{ink}{n}" for n in range(1, 11)) for ink in "RBGY")
    rows = rows.replace("B4 ", "").replace("R7", "R2")
    result = rummy("learn", "untidy", box_photo(f"{rows} | J J"))
    assert "I did not find: blue 4. Another tile lies in the place of: red 7." in result.stdout
    assert result.exit_code == 1
    assert rummy("check", "R1 R2 R3", "--tiles", "untidy").exit_code == 0


def stored(client):
    return {
        box["name"]: (box["inks"], len(box["pictures"]), box["corrections"])
        for box in client.get("/api/boxes").json["boxes"]
    }


def test_learning_again_loses_no_tile_and_no_correction(rummy, client, box_photo):
    rows = " | ".join(" ".join(f"{ink}{n}" for n in range(1, 11)) for ink in "RBGY")
    assert rummy("learn", "Ours", box_photo(rows)).exit_code == 1
    joker = {"tile": "J", "outline": SQUARE}
    send(client, "/api/boxes/corrections", plain_photo(), joker, name="Ours")
    assert rummy("learn", "Ours", box_photo()).exit_code == 0
    assert stored(client) == {"Ours": ("RBGY", 41, 1)}

    good = client.get("/api/boxes").json
    result = rummy("learn", "--json", "ours", box_photo(rows))
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["kept"], answer["missing"]) == (1, True, ["J"])
    assert "I keep what I had learned. I did not find: joker." in answer["message"]
    assert client.get("/api/boxes").json == good


def test_another_box_of_the_same_name_is_set_aside(oma, rummy, client, box_photo):
    classic = stored(client)["Oma"]
    result = rummy("learn", "Oma", box_photo())
    assert "are now called “Oma 2”" in result.stdout
    assert stored(client) == {"Oma": ("RBGY", 41, 0), "Oma 2": classic}


def test_an_unusable_photo_leaves_the_box_alone(oma, rummy, samples, tmp_path):
    before = oma.read_bytes()
    (tmp_path / "rules.pdf").write_bytes(b"%PDF-1.7")
    for photo, error in {
        samples["first-sets.jpg"]["path"]: "not_laid_out",
        tmp_path / "rules.pdf": "not_a_picture",
        tmp_path / "none.jpg": "no_such_file",
    }.items():
        result = rummy("learn", "--json", "Oma", photo)
        assert (result.exit_code, json.loads(result.stdout)["error"]) == (2, error)
    assert oma.read_bytes() == before


def test_the_reader_gets_the_box_with_its_corrections(oma, client, rummy, tmp_path, monkeypatch):
    given, read = [], Reader.read

    def noted(reader, photo, **options):
        given.append([str(one.tile) for one in options["box"].corrections])
        return read(reader, photo, **options)

    monkeypatch.setattr(Reader, "read", noted)
    (tmp_path / "a.jpg").write_bytes(photo := plain_photo())
    marks = [{"tile": tile, "outline": SQUARE} for tile in ("K6", "J")]
    first, _ = (send(client, "/api/boxes/corrections", photo, one, name="Oma") for one in marks)
    send(client, "/api/read", photo, None, tiles="Oma")
    client.delete("/api/boxes/corrections", query_string={"name": "Oma", **first.json})
    rummy("read", "--tiles", "Oma", tmp_path / "a.jpg")
    assert given == [["K6", "J"], ["J"]]


def test_a_bad_correction_is_refused(oma, client):
    before = oma.read_bytes()
    outlines = [None, 3, SQUARE[:3], SQUARE[::-1], [[0, 0]] * 4, [[1, "2"]] * 4, [[1]] * 4]
    outlines += [[[x + shift, y] for x, y in SQUARE] for shift in (500, float("nan"), 10**400)]
    cases = [({"tile": "R3", "outline": outline}, "bad_field") for outline in outlines]
    cases += [({"tile": "G3", "outline": SQUARE}, "not_in_box"), ({}, "missing_field")]
    cases += [({"tile": "R3 R4"}, "bad_field"), ([], "bad_json")]
    for labels, error in cases:
        response = send(client, "/api/boxes/corrections", plain_photo(), labels, name="Oma")
        assert (response.status_code, response.json["error"]) == (400, error), labels
    assert oma.read_bytes() == before


def test_a_report_holds_the_labels_and_no_metadata(client, tmp_path):
    tags = Image.Exif()
    tags[ExifTags.Base.Model] = "Oma's phone"
    photo = plain_photo((3200, 400), exif=tags)
    sets = [{"tiles": [{"tile": "red 3", "outline": SQUARE}, {"tile": "J"}]}]
    report = ZipFile(BytesIO(send(client, "/api/reports", photo, {"sets": sets}).data))
    assert report.namelist() == ["photo.jpg", "labels.json"]
    assert b"Oma" not in report.read("photo.jpg")
    assert Image.open(report.open("photo.jpg")).size == (1600, 200)
    halved = [[x / 2, y / 2] for x, y in SQUARE]
    assert json.loads(report.read("labels.json")) == {
        "photo.jpg": {
            "format": 1,
            "upright": True,
            "tiles": [{"tile": "R3", "outline": halved}, {"tile": "J"}],
            "sets": ["R3 J"],
        }
    }

    sets[0]["tiles"].pop()
    path = tmp_path / "report.zip"
    path.write_bytes(send(client, "/api/reports", photo, {"sets": sets}).data)
    [scene] = load_photos(path)
    assert [(str(tile), quad.tolist()) for tile, quad in scene.shot.tiles] == [("R3", halved)]


@pytest.mark.parametrize(
    ("sets", "error"),
    [(3, "bad_field"), ([[]], "bad_field"), ([{"tiles": [{"tile": "J"}] * 301}], "too_many_tiles")],
)
def test_a_bad_report_is_refused(client, sets, error):
    assert send(client, "/api/reports", plain_photo(), {"sets": sets}).json["error"] == error
