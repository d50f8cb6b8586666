"""The live camera in Chromium, whose camera is a video file."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from engine.play.account import telling
from tests.webui.table.test_page import PHONE, tap

#: Leaves out the picture's right-hand fifth.
AREA = [[0, 0], [0.8, 0], [0.8, 1], [0, 1]]
KEEP_STREAMS = """
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.faults = [];
navigator.mediaDevices.getUserMedia = async (wish) => {
  if (faults.length) throw new DOMException("", faults.shift());
  return (window.stream = await ask(wish));
};
window.locks = [];
navigator.wakeLock.request = async () => {
  locks.push({ released: false, release() {} });
  return locks.at(-1);
};
"""


def new_game(page):
    created = page.request.post("/api/games", data={"players": ["Ana", "Bo"], "area": AREA})
    page.request.post(f"/api/games/{created.json()['id']}/corrections", data={"action": "by_hand"})
    page.goto(f"/games/{created.json()['id']}")
    return lambda: page.request.get(f"/api/games/{created.json()['id']}").json()


def outlined(page, count):
    expect(page.locator(".live-screen .spot")).to_have_count(count)


def done(page):
    expect(page.locator("#done")).not_to_have_attribute("aria-disabled", "true")
    page.locator("#done").click()


def test_verdicts_follow_the_table_and_a_correction_stays(open_page, start_server, video, axe):
    video.show("R1 R2 R3")
    # A server of its own, as any other page there would follow this camera for some seconds.
    page, frames = open_page(start_server().url), []
    page.on("request", lambda sent: sent.url.endswith("/frames") and frames.append(sent))
    page.goto("/live")
    assert axe(page) == []
    tap(page, "Start the camera")
    expect(page.locator(".live-screen .stamp[data-status=valid]")).to_be_visible()

    video.reach("R1 R2 R3 R5")
    expect(page.locator(".live-chip")).to_have_text("Hands away, please")
    expect(page.locator(".banner")).to_have_attribute("data-status", "valid")
    video.leave("R1 R2 R3 R5")
    expect(page.locator(".banner")).to_have_attribute("data-status", "invalid")
    assert axe(page) == []

    page.locator(".live-screen .spot").last.click()
    page.locator("dialog [data-tile=R4]").click()
    expect(page.locator(".live-screen .stamp[data-status=valid]")).to_be_visible()

    video.reach("R1 R2 R3")
    outlined(page, 0)
    tap(page, "For grown-ups")
    page.get_by_label("red, blue, green, black").check()
    tap(page, "Done")
    video.leave("R1 R2 R3 R5")
    expect(page.locator(".live-screen .stamp[data-status=valid]")).to_be_visible()
    expect(page.locator("#live .set [data-tile=R4]")).to_be_visible()

    for _second in range(15):  # nothing moves, so soon nothing is sent
        sent = len(frames)
        page.wait_for_timeout(1000)
        if len(frames) == sent:
            break
    assert len(frames) == sent


@pytest.mark.thorough
def test_a_stolen_tile_is_shown_by_one_tap(open_page, start_server, video, axe):
    video.show("R1 R2 R3")
    page = open_page(start_server().url)
    page.goto("/check")
    tap(page, "Start the camera")
    outlined(page, 3)
    video.lay("R1 R2 R3 R4")
    expect(page.locator("#live .set [data-tile=R4]")).to_be_visible()
    video.lay("R1 R2 R3")
    expect(page.locator(".banner")).to_contain_text("I cannot find red 4")

    tap(page, "Replay")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".clip[data-frame]")).to_be_visible()
    expect(dialog.locator(".voice-card")).to_contain_text("Put back red 4")
    expect(dialog).to_contain_text("never goes back to a rack")
    assert axe(page) == []
    tap(dialog, "Change 1")
    expect(dialog.locator(".voice-card .play .tile")).to_have_attribute("data-tile", "R4")


@pytest.mark.thorough
def test_a_rack_is_frosted_until_it_is_said_to_be_none(open_page, paced_server, video, with_rack):
    video.show_pixels(with_rack("G4 G5 G6 G7"))
    page = open_page(paced_server.url)
    page.goto("/live?camera")
    expect(page.locator(".live-frost")).to_be_visible()
    outlined(page, 6)
    tap(page, "For grown-ups")
    tap(page, "That is no rack: show it")
    tap(page.locator(".live-question"), "No")
    outlined(page, 10)
    expect(page.locator(".live-frost")).to_have_count(0)


@pytest.mark.thorough
def test_an_area_belongs_to_one_camera_held_one_way(open_page, start_server, video):
    video.show("R1 R2 R3")
    page = open_page(start_server().url)
    page.add_init_script(
        """const append = FormData.prototype.append;
        FormData.prototype.append = function (name, value) {
          if (name === "area") window.area = value !== "null";
          append.call(this, name, value);
        };"""
    )
    page.goto("/check")
    tap(page, "Start the camera")
    outlined(page, 3)
    for name in ("For grown-ups", "Mark the play area", "Done"):
        tap(page, name)
    page.wait_for_function("() => window.area")
    page.reload()
    page.wait_for_function("() => window.area")

    page.evaluate("stream = document.querySelector('video').srcObject.getTracks()[0]")
    page.evaluate("stream.applyConstraints({width: {exact: 540}, height: {exact: 720}})")
    expect(page.locator(".live-tip").first).to_contain_text("has been turned")
    expect(page.locator("[data-activity=paused]")).to_be_visible()
    assert page.request.get("/api/live/table/frame").status == 404
    assert page.evaluate("window.area")

    page.add_init_script("Object.defineProperty(MediaStreamTrack.prototype, 'label', {value: 'B'})")
    page.reload()
    page.wait_for_function("() => window.area === false")


def test_turns_on_loopback_with_done(open_page, server, video, axe):
    video.show("")
    page = open_page(server.url)
    game = new_game(page)
    tap(page, "Start the camera")
    video.lay("R1 R2 R3 R5")
    outlined(page, 4)
    assert page.locator("main [data-status=invalid], main .stamp").count() == 0
    page.locator(".seat").first.click()
    expect(page.locator(".live-screen .stamp[data-status=invalid]")).to_be_visible()
    assert axe(page) == []

    video.lay("R1 R2 R3 R4")
    page.keyboard.press("Space")
    expect(page.locator("#whose")).to_contain_text("Bo")
    assert game()["table"] == "R1 R2 R3 R4"


@pytest.mark.thorough
def test_a_notice_a_nudge_and_a_saved_game(open_page, paced_server, video, monkeypatch):
    monkeypatch.setattr(telling, "OUT_OF_VIEW", 0)  # or it takes rounds to find out
    video.show("")
    page = open_page(paced_server.url)
    game = page.request.post("/api/games", data={"players": ["Ana", "Bo"]}).json()["id"]
    page.goto(f"/games/{game}?camera")
    voice = page.locator("#voice")
    expect(voice).to_contain_text("I cannot see the pile.")
    video.show("R1 R2 R3 R5")
    expect(voice).to_contain_text("there is a gap between 3 and 5")
    expect(page.locator(".live-screen .stamp[data-status=invalid]")).to_be_visible()

    page.get_by_role("button", name="For grown-ups").press("Enter")
    tap(page, "The camera")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save this game as a file to send").click()
    assert "game.json" in ZipFile(download.value.path()).namelist()


@pytest.mark.thorough
def test_two_plays_under_a_covered_camera_are_counted(open_page, paced_server, video, axe):
    video.show("")
    page = open_page(paced_server.url)
    game = page.request.post("/api/games", data={"players": ["Ana", "Bo"]}).json()["id"]
    page.goto(f"/games/{game}?camera")
    expect(page.locator("[data-activity=steady]")).to_be_visible()
    video.lay("R1 R2 R3")
    expect(page.locator("#voice")).to_contain_text("Good move, Ana!")
    video.cover()
    expect(page.locator(".live-tip")).to_contain_text("More light")
    paced_server.seconds += 30
    video.show("R1 R2 R3 R4 | B7 R7 G7")
    expect(page.locator("#voice")).to_contain_text("lost count")
    outlined(page, 7)
    expect(page.locator(".seat .count")).to_have_text(["?", "?"])
    assert axe(page) == []
    for name, count in ("Ana", "5"), ("Bo", "6"):
        page.get_by_label(f"How many tiles does {name} have?").fill(count)
    page.locator("#ways").get_by_role("button", name="Done").press("Enter")
    page.get_by_role("dialog", name="Whose turn is it?").get_by_role("button", name="Ana").click()
    expect(page.locator("#whose")).to_contain_text("Ana")
    expect(page.locator(".seat .count")).to_have_text(["5", "6"])


@pytest.mark.thorough
def test_turns_with_a_paired_phone_as_the_camera(open_page, phone_server, video):
    video.show("")
    laptop = open_page(phone_server.url)
    with laptop.expect_response("**/live"):
        game = new_game(laptop)
    phone = open_page(phone_server.phone_url, ignore_https_errors=True, **PHONE)
    phone.goto(phone_server.link)
    expect(phone.locator("#whose")).to_contain_text("Ana")

    video.lay("R1 R2 R3")
    outlined(laptop, 3)
    expect(laptop.locator(".live-screen img")).to_be_visible()
    done(laptop)
    expect(phone.locator("#whose")).to_contain_text("Bo")

    opened = "R1 R2 R3 R4 | B7 R7 G7"
    video.lay(opened)
    outlined(phone, 7)
    done(phone)
    expect(laptop.locator("#whose")).to_contain_text("Ana")
    assert (game()["table"], game()["turn"]) == (opened, 2)

    tap(laptop, "Hint")
    expect(phone.locator(".live-chip")).to_contain_text("I am not looking")
    assert laptop.request.get(f"/api/games/{game()['id']}/live/frame").status == 404
    tap(phone, "Look again")
    expect(laptop.get_by_role("dialog")).to_have_count(0)
    outlined(laptop, 7)


@pytest.mark.thorough
def test_camera_network_and_server_may_all_go_and_come_back(open_page, start_server, video):
    video.show("R1 R2 R3")
    server = start_server()
    page = open_page(server.url)
    page.add_init_script(KEEP_STREAMS)
    game = new_game(page)
    tip = page.locator(".live-tip")
    faults = ["NotAllowedError", "NotAllowedError", "NotFoundError", "NotReadableError"]
    page.evaluate("(names) => faults.push(...names)", faults)
    tap(page, "Start the camera")
    expect(tip).to_contain_text("may not use the camera")
    with page.expect_file_chooser():  # Done falls back to a photo
        done(page)
    page.locator("input[type=file]").dispatch_event("cancel")

    tap(page, "Try any camera")
    expect(tip).to_contain_text("I found no camera")
    expect(tip).to_contain_text("Another program")
    outlined(page, 3)

    page.evaluate(
        "locks.splice(0).forEach((lock) => lock.released = true);"
        " document.dispatchEvent(new Event('visibilitychange'))"
    )
    assert page.evaluate("locks.length") == 1
    page.evaluate("stream.getTracks()[0].dispatchEvent(new Event('ended'))")
    expect(tip).to_contain_text("still plugged in")
    server.stop()
    expect(page.get_by_role("alert")).to_contain_text("cannot reach the referee")
    start_server("--port", server.port)
    outlined(page, 3)
    done(page)
    expect(page.locator("#whose")).to_contain_text("Bo")
    assert game()["table"] == "R1 R2 R3"
