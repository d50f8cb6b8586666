"""A game that is followed in Chromium, whose camera shows the start of `drawn-game.mp4`."""

from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

SIZES = [(844, 390), (390, 844), (1366, 768)]
#: The first of `drawn-game.json`.
TURNS = [(0, "drew"), (1, "played"), (2, "played"), (0, "drew"), (1, "drew"), (2, "drew")]
TURNS += [(0, "played")]
#: Seconds into the video at which the next reach lays the first set.
BEFORE_A_PLAY = 6
COUNT_TAPS = "addEventListener('pointerdown', () => noteTap(), {capture: true})"
#: Resolves once the video shows the frame that has this grey in its corner.
SHOWS = """async (grey) => {
  const corner = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (const video = document.querySelector("video"); ; ) {
    await new Promise((done) => video.requestVideoFrameCallback(done));
    corner.drawImage(video, 1, 1, 1, 1, 0, 0, 1, 1);
    if (Math.abs(corner.getImageData(0, 0, 1, 1).data[1] - grey) < 64) return;
  }
}"""
#: Whatever is shown of these lies wholly in the window, and holds all of its own words.
OUT_OF_VIEW = """() => [...document.querySelectorAll(
  "html, dialog, .seat, #pile, .live-screen, .voice-card, .game-buttons .button, #tools .button"
)].filter((one) => {
  const { left, top, right, bottom, width } = one.getBoundingClientRect();
  const outside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  const spills = one.matches("#controls .button") && one.scrollWidth > one.clientWidth;
  return width && (outside || spills || one.scrollHeight > one.clientHeight + 4);
}).map((one) => one.id || one.className || one.tagName)"""


def frames_worth_showing(video, seconds):
    """Smaller, each with its time, and without most of those in which nothing moves."""
    capture, shown, idle = cv2.VideoCapture(str(video)), None, 0
    capture.set(cv2.CAP_PROP_POS_MSEC, seconds * 1000)
    while (frame := capture.read()[1]) is not None:
        frame = cv2.resize(frame, (960, 540), interpolation=cv2.INTER_AREA)
        small = cv2.resize(frame, (96, 54), interpolation=cv2.INTER_AREA)
        idle = 0 if shown is None or cv2.absdiff(small, shown).max() > 25 else idle + 1
        if idle < 6:
            shown = small
            yield frame, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000


class Projector:
    """A one-frame Y4M file, which Chromium reads anew each time that it plays it."""

    HEADER = b"YUV4MPEG2 W960 H540 F15:1 Ip A1:1 C420jpeg\nFRAME\n"

    def __init__(self, path, video):
        self.path, self._video = path, video
        path.touch()
        self.rewind()

    def rewind(self, seconds=0):
        self._frames, self._grey = frames_worth_showing(self._video, seconds), 0
        self._seconds = seconds
        self._next()

    def _next(self):
        """Gives the seconds since the frame before."""
        before, self._grey = self._seconds, 255 - self._grey
        frame, self._seconds = next(self._frames)
        frame[:4, :4] = self._grey
        frame = cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420)
        with self.path.open("r+b") as file:
            file.write(self.HEADER + frame.tobytes())
        return self._seconds - before

    def play(self, page, server, until):
        """The referee gets every frame, and on time by its own clock, however slow the computer."""
        server.ticks = False
        while not until.count():
            later = self._next()
            page.evaluate(SHOWS, self._grey)
            server.seconds += min(later, 2.5)
            page.wait_for_event("request", lambda sent: "/live" in sent.url).response()
        server.ticks = True


@pytest.fixture
def projector(tmp_path, shared):
    return Projector(tmp_path / "camera.y4m", shared / "videos" / "drawn-game.mp4")


@pytest.fixture
def filming(launch_chromium, projector):
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    flags += (f"--use-file-for-fake-video-capture={projector.path}",)
    with closing(launch_chromium(*flags)) as browser:
        yield browser


def assert_all_in_view(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert page.evaluate(OUT_OF_VIEW) == [], (width, height)


@pytest.mark.thorough
def test_four_taps_to_start_and_none_to_the_winner(filming, family, paced_server, projector, axe):
    taps = []
    we = family("about:blank", url=paced_server.url, browser=filming)
    page, voice = we.page, we.page.locator("#voice")
    page.expose_function("noteTap", lambda: taps.append(1))
    page.add_init_script(COUNT_TAPS)
    page.goto("/")
    we.tap("Fox", "Frog", "Owl", "Let's play!")
    expect(page.locator("[data-following] [data-activity=steady]")).to_be_visible()
    assert len(taps) == 4

    assert_all_in_view(page)
    assert axe(page) == []

    we.tap("Next")
    expect(voice).to_contain_text("Everyone takes")
    we.tap("Next")
    page.locator(".turning").get_by_role("button", name="Fox").click()
    we.tap("Let's play!")
    taps.clear()

    # To keep the game short, the first child is nearly out.
    game = page.url.replace("/games/", "/api/games/")
    page.request.post(f"{game}/corrections", data={"action": "recount", "seat": 0, "tiles": 1})
    projector.play(page, paced_server, until=voice.get_by_text("is out!"))
    turns = page.request.get(f"{game}/history").json()["history"][1:]
    assert [(turn["seat"], turn["kind"]) for turn in turns] == TURNS
    expect(voice).to_contain_text("Fox is out!")
    assert not taps
    assert_all_in_view(page)
    assert axe(page) == []

    we.tap("Yes")
    expect(page.locator(".keepsake[data-won]")).to_contain_text("Fox")
    widths = "(one) => [one.offsetWidth, one.closest('.sticker').offsetWidth]"
    rack, sticker = page.locator(".sticker .on-rack").first.evaluate(widths)
    assert rack < sticker
    assert_all_in_view(page)
    assert axe(page) == []

    expect(page.locator(".winning .clip[data-frame]")).to_be_visible()
    we.hold("Save as a video")
    we.dialog.locator("video").wait_for(timeout=90_000)
    page.wait_for_function("() => document.querySelector('dialog video').currentTime > 0.2")
    with page.expect_download() as download:
        we.dialog.get_by_role("link", name="Save the file").click()
    assert download.value.path().read_bytes()[4:8] == b"ftyp"

    taps.clear()
    projector.rewind(BEFORE_A_PLAY)
    page.goto("/")
    we.tap("Play again")
    expect(page.locator("[data-following] [data-activity=steady]")).to_be_visible()
    assert (len(taps), page.locator("#whose").text_content()) == (1, "Frog's turn")
    expect(voice).to_contain_text("mix them")  # and they just start playing

    projector.play(page, paced_server, until=voice.get_by_text("Good move, Frog!"))
    counts = page.locator(".seat .count")
    expect(counts).to_have_text(["9", "6", "9"])

    # Frog's turn is not over until Owl acts, and yet it is Owl who taps.
    we.tap("Hint")
    with page.expect_request("**/allowance") as asked:
        we.answer("Who wants a hint?", "Owl")
    assert asked.value.post_data_json["player"] == "Owl"
    expect(page.locator(".live-chip")).to_contain_text("I am not looking")
    we.tap("Back", "Look again")
    expect(page.locator("[data-activity=steady]")).to_be_visible()
    expect(we.button("I drew a tile")).to_be_hidden()

    we.seat(0).click()  # a stray finger
    faces = page.locator(".seat .name")
    we.seat(1).drag_to(we.seat(2))
    expect(faces).to_have_text(["Fox", "Owl", "Frog"])
    expect(counts).to_have_text(["9", "6", "9"])


def test_a_question_and_a_refusal_fit_every_screen(family, new_game, server):
    players = ["Ana", "Wilhelmina", "Cas", "Dex"]
    game = new_game(server, players=players, table="R1 R2 R3", racks=[9] * 4, opened=[True] * 4)
    game.tap("done", "R1 R2 R3 R5")
    page = family(f"/games/{game.id}", locale="es").page
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_all_in_view(page)
    page.get_by_role("dialog").get_by_role("button", name="Ana").click()
    expect(page.locator("#ways .button")).to_have_count(3)
    assert_all_in_view(page)
