"""The home page with several tables, and the game's page on small screens."""

import pytest
from playwright.sync_api import expect

from tests.webui.game.test_followed_pages import SIZES, assert_all_in_view

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(":is(#stage, dialog) *")]
  .filter((one) => one.offsetWidth > 1 && !one.closest(".tile"))
  .filter((one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""


def test_a_second_device_starts_a_game_of_its_own(family, paced_server):
    first = family("/", url=paced_server.url)
    first.tap("Fox", "Frog", "Let's play!")
    with first.page.expect_response("**/api/changes?*games*"):
        first.says("mix them")
    second = family("/", url=paced_server.url, phone=True)
    expect(second.button("Fox")).to_be_disabled()
    expect(second.page.get_by_role("link", name="Frog")).to_be_visible()
    second.tap("Owl", "Pig", "Let's play!")
    second.says("mix them")
    assert second.page.url != first.page.url

    first.page.goto("/")
    expect(first.page.locator(".faces [aria-pressed=true] .name")).to_have_text(["Fox", "Frog"])
    expect(first.button("Play again")).to_be_visible()


def test_the_menu_has_five_things_and_finishes_the_game(family, new_game, server):
    game = new_game(server, table="", racks=[5, 3], opened=[True, True])
    game.tap("drew")
    we = family(f"/games/{game.id}")
    we.menu()
    expect(we.dialog.locator(".menu .button")).to_have_count(5)
    we.tap("Finish now")
    expect(we.dialog).to_contain_text("house rule")
    we.tap("Yes")
    we.heading("Ben wins!")
    expect(we.page.locator(".ending")).to_contain_text("House rule")


def test_long_names_a_refusal_and_the_picker_fit_a_phone(family, new_game, server):
    names = [letter * 40 for letter in "WM国Ж"]
    game = new_game(server, players=names, table="R1 R2 R3", racks=[9] * 4, opened=[True] * 4)
    we = family(f"/games/{game.id}", locale="nl")
    page = we.page
    expect(page.locator("#voice")).to_contain_text("aan de beurt")
    assert_all_in_view(page)
    game.tap("mine", "R1 R2 R3 R5", seat=0)
    expect(page.locator("#ways .button")).to_have_count(3)
    assert_all_in_view(page)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#interlude .set [data-tile=R5]").first).to_be_in_viewport(ratio=1)
        assert page.evaluate(SMALLEST_TEXT) >= 14

    page.set_viewport_size({"width": 740, "height": 340})
    we.tap("Probeer het nog eens")
    we.button("Voor volwassenen").press("Enter")
    we.tap("De camera", "Leg tegels neer")
    page.locator('[data-key="new"]').click()
    expect(page.locator(".picker [data-tile=R10]")).to_be_in_viewport(ratio=1)


@pytest.mark.thorough
def test_classic_tiles_bring_the_offer_when_joining_a_game(family, start_server, shared):
    we = family("/", phone=True, url=start_server().url)
    we.tap("Fox", "Frog")
    we.menu("Join a game under way")
    photo = min((shared / "photos/train").glob("*.jpg"))
    we.show(photo.read_bytes(), we.button("Take a photo"))
    we.answer("These look like classic tiles.", "Play with classic tiles")
    expect(we.dialog.locator("[data-ink=K]").first).to_be_visible()
    assert we.page.request.get("/api/household").json()["settings"]["rules"] == "classic"
