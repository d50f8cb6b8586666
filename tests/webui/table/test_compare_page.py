"""Two photos compared, and a rack in a photo, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.webui.table.test_page import table, tap

pytestmark = pytest.mark.thorough


def choose(page, scope, jpeg):
    with page.expect_file_chooser() as chooser:
        tap(scope, "Choose a photo")
    chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": jpeg})


def test_a_photo_with_a_rack_is_compared_with_later_ones(page, photo_of, axe):
    page.goto("/check")
    choose(page, page, photo_of("R1 R2 R3 R4 | B7 G7 Y7"))
    expect(page.locator(".banner")).to_contain_text("Both sets are right!")
    assert table(page) == ["R1 R2 R3 R4", "B7 G7 Y7"]

    tap(page, "Compare with a later photo")
    after, ruling = page.get_by_role("region", name="After"), page.locator("#ruling .banner")
    choose(page, after, photo_of("R1 R2 R3 R4 | B7 G7 Y7 R7"))
    for _again in range(2):
        expect(page.locator("#evidence")).to_contain_text("You may add tiles to any set")
        expect(page.locator(".tile[data-mark=played]")).to_have_attribute("data-tile", "R7")
        assert axe(page) == []
        page.reload()
    page.get_by_label("This player had already opened").uncheck()
    expect(ruling).to_have_attribute("data-status", "invalid")

    held = []
    page.route("**/api/read", lambda route: held.append(route))
    with page.expect_request("**/api/read"):
        choose(page, after, photo_of("R1 R2 R3 | B7 G7 Y7"))
    expect(after).to_contain_text("Let me look…")
    expect(page.locator("#ruling .banner, #evidence > *")).to_have_count(0)
    page.unroute("**/api/read")
    tap(page.get_by_role("dialog", name="Have I read these tiles right?"), "Yes")
    expect(ruling).to_contain_text("Put back red 4")


def test_a_before_with_no_tiles_is_asked_about(page, photo_of):
    page.add_init_script("history.replaceState('compare', '')")
    page.goto("/check")
    before = page.get_by_role("region", name="Before")
    for answer, shown in (("No", 0), ("Yes", 1)):
        choose(page, before, photo_of("", rack=""))
        tap(page.get_by_role("dialog", name="Was the table really empty?"), answer)
        expect(before).not_to_contain_text("Let me look…")
        expect(before.locator(".side")).to_have_count(shown)
