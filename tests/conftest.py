"""Real parts for any test: the command, the app, a running server, Chromium and ../shared."""

import http.client
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing
from fnmatch import fnmatch
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest

from training.render.fonts import MissingFonts

ROOT = Path(__file__).resolve().parents[1]
#: Generous, because tests may share their cores with anything.
TIMEOUT_S = 60
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
#: Chromium draws its own address bar as web pages, which costs each new device more than our page.
UNUSED_FEATURES = "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup"
#: Of those that Playwright turns off, the ones that matter here: the flag replaces its list.
NOISY_FEATURES = (
    "AimEnabled,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch,DestroyProfileOnBrowserClose"
)
CHROMIUM_FLAGS = (
    f"--disable-features={UNUSED_FEATURES},{NOISY_FEATURES}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
ENGLISH = {"LANGUAGE": "en"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test or a fixture that renders tiles is skipped where the typefaces are missing."""
    try:
        return (yield)
    except MissingFonts as error:
        pytest.skip(str(error))


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds the real photos and the rule sheet's cases."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared, with the photos and the rule sheet's cases")
    return folder


@pytest.fixture(scope="session")
def samples():
    """The rendered samples: `{name: {"path", "tiles", "sets", "status"}}`."""
    folder = ROOT / "sample_images"
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    return {name: {**label, "path": folder / name} for name, label in labels.items()}


@pytest.fixture(autouse=True)
def _english():
    """A command or a request in this process leaves its language behind."""
    from webui.words.i18n import language

    language.set("en")


@pytest.fixture
def rummy(tmp_path):
    """Runs the command in this process: `rummy("check", "R1 R2 R3").exit_code`."""
    from click.testing import CliRunner

    from webui import cli

    def run(*arguments, input=None, env=ENGLISH):
        arguments = ["--data", str(tmp_path / "data"), *map(str, arguments)]
        return CliRunner().invoke(cli.rummy, arguments, input, env, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def _compiled_app(tmp_path_factory):
    """Compiling its routes and templates takes longer than most tests do."""
    from webui.server.app import create_app

    app = create_app(tmp_path_factory.mktemp("unused"))
    app.testing = True
    return app


@pytest.fixture
def app(_compiled_app, tmp_path):
    """With nothing in its data folder or its memory. To add a route, create one of your own."""
    from webui.server.app import start_afresh

    start_afresh(_compiled_app, tmp_path / "data")
    return _compiled_app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def serve():
    """Serves an app from this process: `port = serve(app)`."""
    from webui.server.serving import listen, make_server

    with ExitStack() as stack:

        def start(app):
            server, listener = make_server(app), listen(0)
            port, thread = listener.getsockname()[1], Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return port

        yield start


class Server:
    """`rummy serve` in a process of its own, on a free port unless `arguments` name one.

    With `--phone` it also has a pairing `link`, and `phone_url` for the pages behind it.
    """

    def __init__(self, data, *arguments):
        self.data = data
        command = [sys.executable, "-m", "webui", "serve", "--no-browser", "--port", "0"]
        self.process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--data", str(data), *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | ENGLISH,
            stdout=subprocess.PIPE,
            text=True,
        )
        ready = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if not ready:
            self.stop()
            pytest.fail("The server did not start")
        self.url, self.port = ready[0], int(ready[1])
        if "--phone" in arguments:
            self.link = re.search(r"https://\S+", self.process.stdout.readline())[0]
            self.phone_url = self.link.partition("/pair/")[0]

    def request(self, method, path, body=None, headers=None):
        """Gives `(response, its bytes)`. A body that is an iterator is sent in chunks."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT_S)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()

    def phone_request(self, method, path, body=None, headers=None):
        """Like `request`, on the phones' port, trusting only the server's own certificate."""
        trust = ssl.create_default_context(cafile=self.data / "phone" / "certificate.pem")
        where = urlsplit(self.link).netloc
        connection = http.client.HTTPSConnection(where, timeout=TIMEOUT_S, context=trust)
        with closing(connection):
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()

    def pair(self):
        """Opens the pairing link, and gives the headers of a paired device."""
        response, _ = self.phone_request("GET", urlsplit(self.link).path)
        return {"Cookie": response.getheader("Set-Cookie").partition(";")[0]}

    def stop(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all tests that can share it."""
    server = Server(tmp_path_factory.mktemp("data"))
    yield server
    server.stop()


@pytest.fixture(scope="session")
def phone_server(tmp_path_factory):
    """A shared server that lets phones in. A page is paired by opening its link:

    `new_page(phone_server.phone_url, ignore_https_errors=True).goto(phone_server.link)`
    """
    server = Server(tmp_path_factory.mktemp("data"), "--phone")
    yield server
    server.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts servers for this test alone, all on one data folder: `start_server("--port", 1)`."""
    with ExitStack() as stack:

        def start(*arguments, data=tmp_path / "data"):
            server = Server(data, *arguments)
            stack.callback(lambda: server.process.stdout.closed or server.stop())
            return server

        yield start


@pytest.fixture(scope="session")
def launch_chromium():
    """Launches the system's Chromium with extra flags. The caller closes it."""
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_S * 1000 / 2)
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=path, args=[*CHROMIUM_FLAGS, *flags]
        )


@pytest.fixture(scope="session")
def browser(launch_chromium):
    with closing(launch_chromium()) as browser:
        yield browser


@pytest.fixture
def new_page(request):
    """Opens a page as a new device: `new_page(url=server.url, browser=browser, **context)`.

    The test fails on a script error, a breach of the Content-Security-Policy, or a refused request
    that it does not name, as in `@pytest.mark.refused("400 POST /api/read", "404 GET /games/*")`.
    """
    faults, used = [], set(request.fixturenames)
    expected = [one for mark in request.node.iter_markers("refused") for one in mark.args]
    expected.append("404 GET /api/computer")  # an app served by a test has no program to stop

    def note_refusal(response):
        line = f"{response.status} {response.request.method} {urlsplit(response.url).path}"
        if response.status >= 400 and not any(fnmatch(line, one) for one in expected):
            faults.append(line)

    def note(message):
        # Chromium logs every refused request, also an expected one.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    with ExitStack() as stack:

        def open_page(url=None, browser=None, **options):
            used.update(() if url else {"server"})
            defaults = {
                "base_url": url or request.getfixturevalue("server").url,
                "locale": "en-GB",
                "reduced_motion": "reduce",
            }
            browser = browser or request.getfixturevalue("browser")
            context = stack.enter_context(closing(browser.new_context(**defaults | options)))
            page = context.new_page()
            page.on("console", note)
            context.on("response", note_refusal)
            page.on("pageerror", lambda error: faults.append(error.stack or error.message))
            return page

        yield open_page
    for name in {"server", "phone_server"} & used:
        # The next test to share it finds the box and the house rules as they were.
        (request.getfixturevalue(name).data / "household.sqlite3").unlink(missing_ok=True)
    assert not faults


@pytest.fixture
def page(new_page):
    """A laptop's page on the shared server, not yet at any address: `page.goto("/")`."""
    return new_page()


@pytest.fixture(scope="session")
def axe():
    """Gives axe-core's serious faults in what a page shows now: `assert axe(page) == []`."""
    if not os.environ.get("AXE_CORE_JS"):
        pytest.skip("needs AXE_CORE_JS, the path of axe-core's axe.min.js")
    source = Path(os.environ["AXE_CORE_JS"]).read_text(encoding="utf-8")

    def faults(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {source} }}")
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
        return [
            (fault["id"], node["html"], node["failureSummary"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]

    return faults
