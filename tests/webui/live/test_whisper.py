"""A camera behind a rack, in Chromium."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.webui.live.conftest import Video

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
UNDER_WAY = {"players": ["Ana", "Bo"], "table": "R1 R2 R3", "racks": [6, 9], "opened": [True] * 2}
#: Apart from the red 4, which fits the table.
SECRET = ["B1", "Y6", "G2", "B9", "Y8"]
NO_WORDS = """addEventListener("DOMContentLoaded", () => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".voice-card p, h1, .name { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
})"""


@pytest.fixture
def behind(tmp_path, tables):
    return Video(tmp_path / "rack.y4m", tables)


@pytest.fixture
def other_browser(launch_chromium, behind):
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with closing(
        launch_chromium(*flags, f"--use-file-for-fake-video-capture={behind.path}")
    ) as one:
        yield one


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def expect_state(page, state):
    expect(page.locator(".whisper")).to_have_attribute("data-state", state)


def rack_shown(page):
    return page.locator(".whispered .on-rack [data-tile]")


@pytest.mark.thorough
def test_the_whispers_move_is_the_childs_turn_and_no_other_screen_or_file_has_the_rack(
    other_browser, open_page, new_page, start_server, video, behind, with_rack, axe
):
    server, answers, asked = start_server("--phone"), [], []
    video.show("R1 R2 R3")
    behind.show_pixels(with_rack(" ".join([*SECRET, "R4"]), sets=1))
    laptop = open_page(server.url)
    laptop.on("requestfinished", lambda sent: "/api/" in sent.url and answers.append(sent))
    game = laptop.request.post("/api/games", data=UNDER_WAY).json()["id"]
    for _ in range(2):
        laptop.request.post(f"/api/games/{game}/turns", data={"draw": True, "table": "R1 R2 R3"})
    laptop.request.post(
        f"/api/games/{game}/corrections", data={"action": "recount", "seat": 0, "tiles": 6}
    )
    laptop.goto(f"/games/{game}?camera")
    expect(laptop.locator("[data-following] [data-activity=steady]")).to_be_visible()

    phone = new_page(server.phone_url, other_browser, ignore_https_errors=True, **PHONE)
    phone.add_init_script(NO_WORDS)
    phone.on("request", lambda sent: asked.append(sent.url))
    phone.goto(server.link)
    phone.locator(".whose-rack button").first.tap()
    expect_state(phone, "play")
    expect(rack_shown(phone)).to_have_count(6)
    tap(phone, "Tell me more")
    expect(phone.locator("[data-shining]")).to_have_attribute("data-tile", "R4")
    tap(phone, "Tell me more")
    expect(phone.locator(".set.shining")).to_have_text("123")
    tap(phone, "Tell me more")
    expect(phone.locator(".cloth .set")).to_have_text("1234")
    assert axe(phone) == []

    behind.show_pixels(with_rack(" ".join(SECRET), sets=1))
    video.lay("R1 R2 R3 R4")
    expect(laptop.locator("#voice")).to_contain_text("Good move, Ana!")
    laptop.locator("#done").click()
    expect(laptop.locator("#whose")).to_contain_text("Bo")
    last = laptop.request.get(f"/api/games/{game}").json()["last"]
    assert (last["seat"], last["kind"], last["from_rack"]) == (0, "played", ["R4"])
    expect_state(phone, "draw")
    expect(rack_shown(phone)).to_have_count(5)

    assert not [url for url in asked if "/api/voices" in url]
    assert "films" not in json.dumps(phone.evaluate("({...localStorage})"))
    own = next(url for url in asked if "/api/live/" in url).rpartition("/api/")[2]
    stranger = laptop.request.post(f"/api/{own}", data={"device": "tv"})
    assert laptop.request.get(f"/api/{own}/frame").status == 404
    seen = [sent.response() for sent in answers[:]]
    told = [one.text() for one in seen if "json" in one.headers.get("content-type", "")]
    kept = [path.read_bytes().decode("latin-1") for path in server.data.glob("*.sqlite3*")]
    assert {path.name for path in server.data.iterdir() if path.is_dir()} == {"phone"}
    for texts in (told, kept):
        words = set(re.findall(r'(?<=[" ])[RBGY]\d+(?=[" ])', " ".join([*texts, stranger.text()])))
        assert "R4" in words
        assert not words & set(SECRET)

    tap(phone, "Back")
    tap(phone, "Hint")
    phone.get_by_role("link", name="Stay with me").tap()
    expect(phone).to_have_url(f"/games/{game}/whisper?seat=1")
    expect(laptop.locator("[data-following] [data-activity=steady] video")).to_be_visible()


@pytest.mark.thorough
def test_with_one_device_a_rack_is_held_up_and_nothing_is_typed(
    open_page, server, video, with_rack
):
    video.show("R1 R2 R3")
    page = open_page(server.url)
    page.add_init_script(NO_WORDS)
    game = page.request.post("/api/games", data=UNDER_WAY).json()["id"]
    page.goto(f"/games/{game}?camera")
    expect(page.locator("[data-following] [data-activity=steady]")).to_be_visible()
    tap(page, "Hint")
    tap(page, "Next")
    expect_state(page, "looking")
    video.show_pixels(with_rack(" ".join([*SECRET, "R4"]), sets=1))
    expect_state(page, "play")
    video.show("R1 R2 R3")
    tap(page, "Tell me more")
    expect(page.locator("[data-shining]")).to_have_attribute("data-tile", "R4")
    tap(page, "I see it!")
    tap(page, "Look again")
    expect(page.locator("[data-following] [data-activity=steady]")).to_be_visible()
    assert page.request.get(f"/api/games/{game}").json()["turn"] == 0
