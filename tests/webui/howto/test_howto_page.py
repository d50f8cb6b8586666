"""How to play, in Chromium."""

import re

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
