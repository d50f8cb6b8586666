"""Learning a box and improving it, in Chromium."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.webui.table.test_page import PHONE, pick, resume, seen, tap
from webui.storage.boxes import Shelf

NAME = "<b>Zoë</b>/.."


def choose(page, path):
    page.wait_for_load_state()  # until then, no script listens to the button
    with page.expect_file_chooser() as chooser:
        tap(page, "Choose a photo")
    chooser.value.set_files(path)


@pytest.mark.refused("400 POST /api/boxes")
def test_from_one_photo_to_corrections_a_report_and_deleting(new_page, box_photo, samples, axe):
    page = new_page(**PHONE)
    page.goto("/check")
    tap(page, "For grown-ups")
    page.get_by_role("link", name="Learn my tiles").click()
    page.get_by_label("A name for these tiles").fill(NAME)
    choose(page, samples["first-sets.jpg"]["path"])
    expect(page.locator("#outcome")).to_contain_text("I see 0 full rows")
    choose(page, box_photo())
    expect(page.locator("#outcome")).to_contain_text("I learned")
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    expect(page.locator("#boxes img[alt='blue 7']")).to_be_visible()
    expect(page.locator("#boxes")).to_contain_text("In use")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert axe(page) == []

    def corrections_after(method, action):
        def is_it(response):
            return "/corrections" in response.url and response.request.method == method

        with page.expect_response(is_it):
            action()
        return page.request.get("/api/boxes").json()["boxes"][0]["corrections"]

    def correct():
        tap(page.locator(".set"), "red 9")
        pick(page, "red 6")

    page.evaluate("sessionStorage.clear()")
    resume(page, {"tiles": seen("R9 R7 R8", 100, 100)}, size=(400, 300))
    assert corrections_after("POST", correct) == 1
    expect(page.locator("#notice")).to_contain_text("I learned that this is red 6.")
    assert corrections_after("DELETE", lambda: tap(page, "Undo")) == 0
    assert corrections_after("POST", correct) == 1

    tap(page, "Report a misreading")
    with page.expect_download() as download:
        tap(page, "Save the file")
    assert download.value.suggested_filename.endswith(".zip")
    label = json.loads(ZipFile(download.value.path()).read("labels.json"))["photo.jpg"]
    assert label["sets"] == ["R6 R7 R8"]
    # The picture is half the photo's size, and a 6 that was read as a 9 lies upside down.
    assert [tile["outline"][0] for tile in label["tiles"]] == [[75, 85], [75, 50], [100, 50]]
    assert axe(page) == []

    page.goto("/tiles")
    assert corrections_after("DELETE", lambda: tap(page, "Forget 1 correction")) == 0
    tap(page, "For grown-ups")
    expect(page.get_by_role("group", name="Its colours")).to_be_hidden()
    page.get_by_role("radio", name="Other tiles").check()
    expect(page.get_by_role("group", name="Its colours")).to_be_visible()
    tap(page, "Done")
    tap(page, "Use these")
    tap(page, "Delete")
    tap(page.get_by_role("dialog"), "Delete")
    expect(page.locator("#boxes")).to_be_empty()
    assert page.request.get("/api/household").json()["settings"]["tiles"] == ""


def test_a_correction_that_the_set_up_photo_contradicts_is_asked_about(page, box_photo, samples):
    page.goto("/tiles")
    choose(page, box_photo())
    expect(page.locator("#boxes")).to_contain_text("In use")
    page.goto("/check")
    choose(page, samples["first-sets.jpg"]["path"])
    tap(page.locator(".set"), "red 5")
    pick(page, "red 6")
    expect(page.get_by_role("dialog")).to_contain_text("this is red 5. Is it really red 6?")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        tap(page.get_by_role("dialog"), "No")
    assert page.request.get("/api/boxes").json()["boxes"][0]["corrections"] == 0
    page.goto("/tiles")
    tap(page, "Delete")
    tap(page.get_by_role("dialog"), "Delete")
    expect(page.locator("#boxes")).to_be_empty()


@pytest.fixture
def taught(new_page, app, serve, rummy, box_photo, samples):
    """A page that shows a photo, read with a learned box."""
    rummy("learn", "Ours", box_photo())
    page = new_page(f"http://127.0.0.1:{serve(app)}")
    page.request.put("/api/household", data={"tiles": "Ours"})
    page.goto("/check")
    choose(page, samples["first-sets.jpg"]["path"])
    return page


def corrections_in(tmp_path):
    corrections = Shelf(tmp_path / "data").box("Ours").corrections
    return [(str(one.tile), one.contradicts) for one in corrections]


@pytest.mark.parametrize("reload", [False, True])
def test_yes_learns_a_contradicted_tile_and_undo_forgets_it(taught, tmp_path, reload):
    tap(taught.locator(".set"), "red 5")
    pick(taught, "red 6")
    tap(taught.get_by_role("dialog", name="Shall I learn this?"), "Yes")
    expect(taught.locator("#notice")).to_contain_text("I learned that this is red 6.")
    assert corrections_in(tmp_path) == [("R6", None)]
    if reload:
        taught.reload()
    with taught.expect_response(lambda response: response.request.method == "DELETE"):
        tap(taught, "Undo")
    assert corrections_in(tmp_path) == []
    expect(taught.locator(".set").get_by_role("button", name="red 5", exact=True)).to_be_visible()


@pytest.mark.refused("409 POST /api/boxes/corrections")
def test_a_correction_that_cannot_be_learned_says_why(taught, tmp_path):
    tap(taught.locator(".set"), "red 5")
    (file,) = (tmp_path / "data" / "boxes").iterdir()
    file.write_bytes(file.read_bytes()[:-100])
    pick(taught, "red 6")
    expect(taught.locator("#notice")).to_contain_text("The tiles called “Ours” cannot be read")


@pytest.mark.thorough
def test_new_tiles_are_learned_from_one_tap_and_13_brings_the_classic_offer(page, box_photo):
    resume(page, {"tiles": seen("R1 R2 R3")}, {"tiles": seen("B1 B5", top=100)}, advice=["new_box"])
    expect(page.locator(".banner")).to_contain_text("I do not know these tiles yet.")
    assert page.locator(".stamp, .set:is([data-status=valid], [data-status=invalid])").count() == 0
    page.get_by_role("link", name="Learn my tiles").click()
    page.wait_for_url("**/tiles")

    rows = (" ".join(f"{ink}{number}" for number in range(1, 14)) for ink in "RBGY")
    choose(page, box_photo(" | ".join([*rows, "J J"])))
    expect(page.locator("#outcome")).to_contain_text("These look like classic tiles.")
    with page.expect_response(
        lambda r: r.request.method == "PUT" and "classic" in r.request.post_data
    ):
        tap(page, "Play with classic tiles")
    settings = page.request.get("/api/household").json()["settings"]
    page.request.delete("/api/boxes", params={"name": "Our tiles"})
    assert (settings["rules"], settings["tiles"]) == ("classic", "Our tiles")
