"""An evening with children, from the deal to the winner, on rendered photos in Chromium."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

ZOE = "<b>Zoë</b>"


def set_up(we, axe):
    page = we.page
    for name, picture in (ZOE, "fox"), ("Ana", "frog"):
        page.request.post("/api/children", data={"name": name, "picture": picture})
    page.reload()
    we.tap("Let's play!")
    expect(page.get_by_role("alert")).to_contain_text("First tap the faces")
    we.tap("Ana", ZOE)
    assert axe(page) == []
    we.tap("Let's play!", "Small game: the twins stay in the box")
    expect(page.locator(".two-boxes [aria-pressed=true]")).to_contain_text("Small")
    assert axe(page) == []
    we.tap("Next")
    we.says("Everyone takes 9 tiles.")
    we.tap("Next")
    we.says("Tap who has the highest.")
    assert axe(page) == []
    page.locator(".turning").get_by_role("button", name="Ana").click()
    we.says("Ana starts!")
    we.tap("Let's play!")
    we.says("Ana's turn")


@pytest.mark.thorough
def test_a_messy_game(family, start_server, photo_of, area, axe):
    we = family("/", phone=True, url=start_server().url)
    page, counts = we.page, we.page.locator(".seat .count")
    set_up(we, axe)
    we.heading("Ana's turn")
    page.request.post(page.url.replace("/games/", "/api/games/") + "/area", data={"area": area})
    page.reload()
    expect(page.locator("#pile b")).to_have_text("24")

    # The rack in view is not read as part of the turn.
    we.show(photo_of("R1 R2 J"), we.button("Done"))
    we.heading(f"{ZOE}'s turn")
    expect(counts).to_have_text(["6", "9"])
    we.says("Ana played 3 tiles.")

    # Zoë draws and forgets to tap.
    we.show(photo_of("R1 R2 J | B7 G7 Y7"), we.seat(0))
    we.heading(f"Did {ZOE} draw?")
    we.tap("Yes, drew a tile")
    we.until(counts.nth(0).get_by_text("3"))
    expect(counts).to_have_text(["3", "10"])
    assert we.fits()

    # She adds a tile before she has opened.
    we.show(photo_of("R1 R2 J | B7 G7 Y7 R7"), we.seat(1))
    we.says("First open with a set from your own rack.")
    expect(page.locator("#interlude .tile[data-status=invalid]")).to_have_attribute(
        "data-tile", "R7"
    )
    expect(counts).to_have_text(["3", "10"])
    assert axe(page) == []
    we.tap("Put it back")
    expect(we.dialog).to_contain_text("Back on your rack: red 7.")
    expect(we.dialog.locator(".spot-view")).to_be_visible()
    we.tap("It is back")
    we.says("Ana played 3 tiles.")

    # A draw by mistake is undone, but not by a mere tap.
    we.tap("I drew a tile")
    expect(counts).to_have_text(["3", "11"])
    we.tap("For grown-ups")
    expect(we.dialog).to_have_count(0)
    we.hold("For grown-ups")
    we.answer("For grown-ups", f"Undo: {ZOE} drew a tile.")
    expect(counts).to_have_text(["3", "10"])

    # She does it again, and an adult lets it go.
    we.show(photo_of("R1 R2 J | B7 G7 Y7 R7"), we.seat(1))
    we.says("Not yet")
    we.tap("Replay")
    we.hold("Allow it")
    expect(counts).to_have_text(["3", "9"])

    # Ana pockets the joker. She is asked before she is blamed.
    we.show(photo_of("R1 R2 R3 | B7 G7 Y7 R7"), we.seat(0))
    we.heading("Is this tile still there: joker?")
    expect(we.dialog.locator(".spot-view polygon")).to_have_count(2)
    expect(page.locator("main [data-status=invalid]")).to_have_count(0)
    assert axe(page) == []
    we.tap("No")
    we.says("A freed joker stays on the table.")

    we.show(photo_of("R1 R2 R3 | B7 G7 Y7 R7 | G4 G5 J"), we.seat(0))
    we.heading("Ana is out! Is the rack really empty?")
    we.tap("Yes")
    we.heading("Ana wins!")

    we.tap("Replay")
    expect(we.dialog.locator(".entry")).to_have_count(7)
    expect(we.dialog.locator("[data-kind=refused]")).to_have_count(2)
    expect(we.dialog).to_contain_text("You may free a joker")
    we.tap(f"A grown-up allowed {ZOE}'s turn.")
    expect(we.dialog.locator(".voice-card")).to_contain_text("A grown-up allowed")
    expect(we.dialog).to_contain_text("you open with a set from your own rack")
    photos = we.dialog.locator("image")
    expect(photos).to_have_count(2)
    assert axe(page) == []
    stored = np.array(
        Image.open(BytesIO(page.request.get(photos.last.get_attribute("href")).body()))
    )
    assert np.ptp(stored[round(len(stored) * 0.77) :], axis=(0, 1)).max() < 8
    we.tap("Close", "Play again")
    we.says("Lay the tiles face down")
    expect(counts).to_have_text(["9", "9"])
