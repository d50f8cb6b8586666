"""Hints in Chromium."""

import json

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
COLOURS = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}


def tap(scope, name):
    scope.get_by_role("button", name=name, exact=True).last.click()


def tap_in(page, tiles):
    tap(page, "Tap my tiles in")
    for tile in tiles.split():
        tap(page.locator(".picker"), COLOURS[tile[0]])
        tap(page.locator(".picker"), f"{COLOURS[tile[0]]} {tile[1:]}")
    tap(page, "Done")


def expect_said(page, words):
    expect(page.locator(".staged .voice-card")).to_contain_text(words)


def table(page):
    return page.locator(".staged .set").evaluate_all(
        """(sets) => sets.map((set) =>
            [...set.querySelectorAll("[data-tile]")].map((t) => t.dataset.tile).join(" "))"""
    )


@pytest.mark.thorough
def test_a_hint_in_a_game_is_followed_to_its_end_and_forgotten(new_page, server, axe):
    page = new_page()
    child = page.request.post("/api/children", data={"name": "Limited"}).json()["id"]
    page.request.post(f"/api/children/{child}", data={"hint_limit": 1})
    under_way = {"table": "R3 R4 R5 | B7 G7 Y7", "racks": [4, 4], "opened": [True, True]}
    game = page.request.post("/api/games", data={"players": ["limited", "Bo"], **under_way}).json()
    page.goto(f"/games/{game['id']}")

    with page.expect_response(
        lambda response: (
            game["id"] in response.url and '"paused":true' in (response.request.post_data or "")
        )
    ):
        tap(page, "Hint")
    expect_said(page, "look away")
    tap(page, "Next")
    mirror = page.request.post(f"/api/games/{game['id']}/live", data={"device": "tv"})
    assert mirror.json()["activity"] == "paused"
    tap_in(page, "G1 G2 G3 R6")

    shining = page.locator(".staged [data-shining]")
    expect_said(page, "You can play!")
    expect(shining).to_have_count(0)
    tap(page, "Tell me more")
    expect(shining).to_have_attribute("data-tile", "R6")
    expect(page.locator(".set.shining")).to_have_count(0)
    tap(page, "Tell me more")
    expect(page.locator(".set.shining")).to_have_text("345")
    assert axe(page) == []
    tap(page, "Tell me more")
    assert table(page) == ["R3 R4 R5 R6", "B7 G7 Y7"]

    tap(page, "Best move")
    for _ in range(1 + 4):
        tap(page, "Tell me more")
    assert table(page) == ["R3 R4 R5 R6", "B7 G7 Y7", "G1 G2 G3"]
    tap(page.get_by_role("dialog"), "Done")
    expect(page.locator(".staged")).to_have_count(0)

    assert "G2" not in page.content() + json.dumps(
        page.evaluate("[{...localStorage}, {...sessionStorage}]")
    )
    assert page.request.get(f"/api/games/{game['id']}").json()["table"] == under_way["table"]
    page.request.post(
        f"/api/games/{game['id']}/turns", data={"draw": True, "table": under_way["table"]}
    )
    page.request.post(
        f"/api/games/{game['id']}/turns", data={"draw": True, "table": under_way["table"]}
    )
    page.reload()
    tap(page, "Hint")
    expect_said(page, "No more hints today")
    page.request.delete(f"/api/children/{child}")


@pytest.mark.thorough
def test_where_there_is_no_camera_a_photo_shows_the_rack(new_page, samples):
    page = new_page(**PHONE)
    under_way = {"table": "", "racks": [6, 6], "opened": [False, False]}
    game = page.request.post("/api/games", data={"players": ["Al", "Bo"], **under_way}).json()
    page.goto(f"/games/{game['id']}")
    tap(page, "Hint")
    tap(page, "Next")
    with page.expect_file_chooser() as chooser:
        tap(page.get_by_role("dialog"), "Take a photo")
    chooser.value.set_files(samples["first-sets.jpg"]["path"])
    expect(page.get_by_role("group", name="Your rack").get_by_role("img")).to_have_count(6)
    tap(page, "Tell me more")
    expect(page.locator(".staged .on-rack [data-shining]")).to_have_count(1)
    tap(page, "Tell me more")
    expect(page.locator(".staged .on-rack [data-shining]")).to_have_count(3)
