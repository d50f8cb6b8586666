"""The main paths in real WebKit and Firefox, with a drawn picture for a camera."""

from base64 import b64encode
from contextlib import closing
from threading import Thread

import pytest
from flask import Response

from tests.webui.devices import drivers
from webui.server.app import create_app
from webui.server.serving import listen, make_server

pytestmark = pytest.mark.thorough

LONG_NAME = "Maximilianawilhelminacharlotte"
#: Runs before a page's own scripts. It notes their faults, and takes away what Safari 15 lacks.
PROBE = """
const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""} ${fault}`);
addEventListener("error", (event) => event.message && note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));

for (const name of ["toSorted", "toSpliced", "toReversed", "with"]) delete Array.prototype[name];
delete AbortSignal.timeout;
for (const name of ["wakeLock", "userActivation"]) delete Navigator.prototype[name];

MediaDevices.prototype.enumerateDevices = async () => [];
MediaDevices.prototype.getUserMedia = async () => {
  const picture = Object.assign(new Image(), { src: "/samples/first-sets.jpg" });
  await picture.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  const paint = () => canvas.getContext("2d").drawImage(picture, 0, 0, 640, 480);
  paint();
  setInterval(paint, 200);
  return canvas.captureStream();
};
"""
SAVE_A_CLIP = """import("/static/common/js/replay/saving.js").then(({ saveClip }) => {
  const frame = (step) => ({ url: "/samples/first-sets.jpg", seconds: step / 10, rings: [] });
  saveClip({ width: 640, height: 480, frames: [0, 1, 2, 3, 4, 5].map(frame) });
})"""


@pytest.fixture(scope="module")
def saved_clip(launch_chromium, server):
    with closing(launch_chromium()) as chromium:
        page = chromium.new_page(locale="en-GB")
        page.goto(server.url)
        page.evaluate(SAVE_A_CLIP)
        with page.expect_download() as download:
            page.get_by_role("link", name="Save the file").click()
        assert download.value.suggested_filename == "rummy-win.mp4"
        return download.value.path().read_bytes()


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def browser(request, tmp_path_factory):
    app = create_app(tmp_path_factory.mktemp("data"))
    app.add_url_rule("/probe.js", "probe", lambda: Response(PROBE, mimetype="text/javascript"))

    @app.after_request
    def with_probe(response):
        if response.mimetype == "text/html":
            response.data = response.data.replace(
                b"<title>", b'<script src="/probe.js"></script><title>'
            )
        return response

    with getattr(drivers, request.param)(tmp_path_factory.mktemp("home")) as send:
        server, listener = make_server(app), listen(0)
        page = drivers.Page(send, f"http://127.0.0.1:{listener.getsockname()[1]}")
        page.client = app.test_client()
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        yield page
        server.should_exit = True
    thread.join()


@pytest.fixture
def page(browser):
    yield browser
    assert not browser.run(
        "const { faults } = sessionStorage; sessionStorage.clear(); return faults"
    )


def test_a_photo_is_judged_and_its_tiles_cannot_be_selected(page):
    page.goto("/check")
    page.tap("", '[data-sample="a-gap.jpg"]')
    page.see("", '#banner [data-status="invalid"]')
    style = "const style = getComputedStyle(document.querySelector('#editor .tile'));"
    assert page.run(f"{style} return style.userSelect ?? style.webkitUserSelect") == "none"


def test_a_game_is_played_under_the_camera(page):
    page.client.post("/api/children", json={"name": LONG_NAME, "picture": "owl"})
    page.goto("/")
    page.tap("Panda")
    page.tap(LONG_NAME)
    page.tap("", "#play")
    page.see("Good move, Panda!")
    lines = """return [...document.querySelectorAll(".name")].map((name) => {
      const words = new Range();
      words.selectNodeContents(name);
      return new Set([...words.getClientRects()].map(({ top }) => Math.round(top))).size;
    })"""
    assert max(page.run(lines)) == 1
    page.tap("", "#draw")
    page.see("drew a tile.")


def test_a_clip_that_chromium_saved_plays(page, saved_clip):
    page.goto("/")
    page.run(
        """const bytes = Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0));
        const src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
        const video = document.createElement("video");
        document.body.append(Object.assign(video, { muted: true, src }));
        video.play();""",
        b64encode(saved_clip).decode(),
    )
    playing = "const v = document.querySelector('video'); return v.currentTime && v.videoWidth"
    assert page.wait(lambda: page.run(playing)) == 800


def test_a_lesson_and_a_game_with_the_computer(page):
    page.client.post("/api/children", json={"name": "Zoë", "picture": "cat"})
    page.goto("/learn")
    page.tap("Zoë")
    page.tap("Runs")
    page.tap("Next")
    page.tap("", ".board > .on-rack button.tile")
    page.tap("Done")
    page.see("at least 3 tiles")

    page.goto("/learn/play")
    page.tap("Clever")
    page.tap("Draw")
    page.see("", ".board > .on-rack button.tile:nth-of-type(10)")
