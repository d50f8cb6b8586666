"""How to play, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from engine import Rules, Status, judge_set, parse_tiles
from webui.words.i18n import LANGUAGES


def open_rules(page, **settings):
    page.request.put("/api/household", data=settings)
    page.goto("/learn/rules")
    expect(page.locator(".rule .tile").first).to_be_visible()


def test_it_prints_on_one_sheet(page, server):
    for language in LANGUAGES:
        page.context.add_cookies([{"name": "language", "value": language, "url": server.url}])
        open_rules(page, rules="classic")
        # As narrow as A4 and as short as Letter.
        sheet = page.pdf(width="210mm", height="11in")
        assert len(re.findall(rb"/Type /Page\b", sheet)) == 1, language


def test_it_follows_the_box_and_marks_its_pictures_as_the_referee_would(new_page, axe):
    page = new_page(viewport={"width": 360, "height": 700})
    open_rules(page, rules="classic", house=["wrap"])
    shown = page.locator("main").inner_text()
    assert all(words in shown for words in ("puts 14", "30 or more", "1 may follow"))
    assert not any(words in shown for words in ("puts 9", "A run stops"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(page) == []

    marked = page.locator("[data-picture]:has(> .badge)").evaluate_all(
        """(pictures) => pictures.map((picture) => [
            [...picture.querySelectorAll("[data-tile]")].map((t) => t.dataset.tile).join(" "),
            picture.lastElementChild.dataset.status])"""
    )
    assert {status for _tiles, status in marked} == {Status.VALID, Status.INVALID}
    for tiles, status in marked:
        assert judge_set(parse_tiles(tiles), Rules.preset("classic")).status == status


#: Each row of tiles that lies together, outside a rack, unless the picture calls it wrong.
ROWS = """(pictures) => pictures.flatMap((picture) => {
  if (picture.querySelector(":scope > .badge[data-status=invalid]")) return [];
  const words = [...picture.querySelectorAll("*")].map((one) => {
    if (one.matches(".lifted") || (one.closest(".on-rack") && !one.closest(".emblem"))) return "";
    if (one.matches(".apart, .on-table, :not(.tile) > .icon")) return "|";
    if (!one.matches(".tile")) return "";
    return one.querySelector(":scope > .joker") ? "J" : (one.dataset.ink ?? "") + one.textContent;
  });
  return words.join(" ").split("|").map((row) => row.trim());
})"""


def test_every_set_in_every_picture_is_one_that_the_referee_allows(page):
    child = page.request.post("/api/children", data={"name": "Looker"}).json()["id"]
    open_rules(page)
    rows = page.locator("[data-picture]").evaluate_all(ROWS)
    page.goto(f"/learn?child={child}")
    expect(page.locator(".emblem")).to_have_count(8)
    rows += page.locator(".emblem").evaluate_all(ROWS)
    sets = [tiles for tiles in map(parse_tiles, rows) if len(tiles) > 1]
    assert len(sets) >= 25
    assert [tiles for tiles in sets if judge_set(tiles).status != Status.VALID] == []


def test_the_jokers_card_says_in_every_language_when_it_must_be_used(client):
    for language, words in {"en": "same turn", "es": "mismo turno", "nl": "dezelfde beurt"}.items():
        client.set_cookie("language", language)
        assert (
            words
            in client.post("/api/lessons", json={"lesson": "free_joker"}).json["example"]["message"]
        )


@pytest.mark.thorough
def test_a_new_family_watches_the_example_game_in_about_a_minute(new_page, app, serve, axe):
    page = new_page(f"http://127.0.0.1:{serve(app)}", viewport={"width": 390, "height": 844})
    page.clock.install(time=0)
    page.goto("/")
    page.get_by_role("button", name="Watch a game").click()
    card = page.locator(".voice-card")
    expect(card).to_contain_text("nine tiles")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.clock.run_for(45_000)
    expect(card).not_to_contain_text("wins")
    page.clock.run_for(20_000)
    expect(card).to_contain_text("Owl has no tiles left")
    expect(page.locator(".example-seats b")).to_have_text(["5", "7", "0"])
    expect(page.locator(".cloth .set")).to_have_count(4)
    page.clock.resume()
    assert axe(page) == []
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("heading", name="Who is playing?")).to_be_visible()
