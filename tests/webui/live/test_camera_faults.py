"""A camera that is hidden, slow, unplugged, taken by a call or handed from game to game."""

import pytest
from playwright.sync_api import expect

from tests.webui import conftest
from tests.webui.live.test_pages import KEEP_STREAMS, outlined
from tests.webui.table.test_page import PHONE, tap

pytestmark = pytest.mark.thorough

#: As Chrome treats a hidden tab, except that here the timers and blobs never come at all.
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
  window.setTimeout = HTMLCanvasElement.prototype.toBlob = () => 0;
}"""
NOTE_WISHES = """
const open = navigator.mediaDevices.getUserMedia;
window.wishes = [];
navigator.mediaDevices.getUserMedia = (wish) => (wishes.push(wish.video), open(wish));
"""


def followed_game(page):
    game = page.request.post("/api/games", data={"players": ["Ana", "Bo"]}).json()["id"]
    page.goto(f"/games/{game}?camera")
    expect(page.locator("[data-activity=steady]")).to_be_visible()
    return f"/api/games/{game}"


def test_a_hidden_tab_goes_on_following(open_page, paced_server, video):
    video.show("")
    page = open_page(paced_server.url)
    game = followed_game(page)
    page.evaluate(HIDE)
    watching = open_page(paced_server.url)
    watching.goto(game.removeprefix("/api"))
    video.lay("R1 R2 R3")
    expect(watching.locator("#voice")).to_contain_text("Good move, Ana!")


def test_a_slow_computer_says_so_and_asks_for_taps(open_page, paced_server, video, monkeypatch):
    video.show("")
    page = open_page(paced_server.url)
    game = followed_game(page)
    monkeypatch.setitem(conftest.PACES, "live.take_frame", 0.5)
    for _wave in range(200):
        video.reach("R1 R2 R3")
        video.leave("")
        if page.request.get(game).json().get("by_hand"):
            break
    expect(page.get_by_role("alert")).to_contain_text("too slow for me to follow")
    expect(page.locator("#done")).to_be_visible()


def test_it_waits_for_its_own_camera_and_retakes_a_muted_one(open_page, paced_server, video):
    video.show("R1 R2 R3")
    page = open_page(paced_server.url)
    page.add_init_script(KEEP_STREAMS + NOTE_WISHES)
    page.goto("/live?camera")
    outlined(page, 3)
    own = page.evaluate("(window.track = stream.getTracks()[0]).getSettings().deviceId")

    page.evaluate("faults.push('OverconstrainedError'); track.dispatchEvent(new Event('ended'))")
    expect(page.locator(".live-tip")).to_contain_text("still plugged in")
    page.wait_for_function("() => stream.getTracks()[0] !== track")
    page.evaluate(
        """window.track = stream.getTracks()[0];
        Object.defineProperty(track, "muted", { value: true });
        track.dispatchEvent(new Event("mute"))"""
    )
    page.wait_for_function("() => stream.getTracks()[0] !== track")
    outlined(page, 3)
    assert [wish["deviceId"] for wish in page.evaluate("wishes")[1:]] == [{"exact": own}] * 3


def test_a_phone_that_films_goes_along_to_the_next_game(open_page, start_server, video):
    video.show("")
    server = start_server("--phone")
    laptop = open_page(server.url)
    laptop.add_init_script(KEEP_STREAMS + NOTE_WISHES)
    laptop.goto("/")
    for name in ("Fox", "Frog", "Let's play!"):
        tap(laptop, name)
    expect(laptop.locator(".live-screen video")).to_be_visible()
    first = laptop.url
    phone = open_page(server.phone_url, ignore_https_errors=True, **PHONE)
    phone.goto(server.link)
    expect(laptop.locator(".live-screen img")).to_be_visible()

    laptop.goto("/")
    tap(laptop, "Play again")
    expect(laptop.locator(".live-screen img")).to_be_visible()
    assert laptop.url != first
    assert phone.url.endswith(f"{laptop.url.rpartition('/')[2]}?camera")
    assert laptop.evaluate("wishes") == []
