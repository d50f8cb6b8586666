"""Just enough WebDriver for the system's WebKit and Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest

TIMEOUT_S = 90
#: By Marionette's name for a command: its method and path in WebDriver's HTTP.
COMMANDS = {
    "Navigate": ("POST", "/url"),
    "ExecuteScript": ("POST", "/execute/sync"),
    "ElementClick": ("POST", "/element/{id}/click"),
    "ElementSendKeys": ("POST", "/element/{id}/value"),
    "TakeScreenshot": ("GET", "/screenshot"),
}
FIREFOX_PREFERENCES = {
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en-GB",
    "network.dns.disabled": True,
    "ui.prefersReducedMotion": 1,
}


class DriverError(Exception):
    pass


def until(attempt):
    """The first true result. The page may still be changing under a command, so it is repeated."""
    deadline, last = time.monotonic() + TIMEOUT_S, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (DriverError, ConnectionRefusedError) as error:
            last = error
        time.sleep(0.1)
    raise TimeoutError(last)


@contextmanager
def running(command, home, **options):
    """With all that it starts, and with its files in `home`."""
    if shutil.which(command[0]) is None:
        pytest.skip(f"needs {command[0]}")
    variables = os.environ | {"HOME": str(home), "LANGUAGE": "en"} | options.pop("env", {})
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, env=variables, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def webkit(home):
    """Gives `send(command, **values)`."""
    port = free_port()

    def call(method, path, values):
        with closing(HTTPConnection("127.0.0.1", port, TIMEOUT_S)) as connection:
            connection.request(method, path, json.dumps(values) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(value)
        return value

    def send(command, **values):
        method, path = COMMANDS[command]
        return call(method, f"/session/{session}{path.format(**values)}", values)

    with ExitStack() as stack:
        start = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
        screen = stack.enter_context(running(start, home, stdout=subprocess.PIPE, text=True))
        # Painting by OpenGL, with no graphics card, would take most of the time.
        variables = {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(running(["WebKitWebDriver", f"--port={port}"], home, env=variables))
        session = until(lambda: call("POST", "/session", {"capabilities": {}}))["sessionId"]
        yield send


@contextmanager
def firefox(home):
    """Gives `send(command, **values)`. Debian has no geckodriver, so this speaks Marionette."""
    port = free_port()
    preferences = FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = (f"user_pref({json.dumps(list(pair))[1:-1]});\n" for pair in preferences.items())
    (home / "user.js").write_text("".join(lines))

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(command, **values):
        message = json.dumps([0, 1, f"WebDriver:{command}", values]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _kind, _number, error, result = receive()
        if error:
            raise DriverError(error["message"])
        return result.get("value")

    with (
        running(["firefox-esr", "--headless", "--marionette", "--profile", home], home),
        until(lambda: socket.create_connection(("127.0.0.1", port), TIMEOUT_S)) as connection,
        connection.makefile("rb") as stream,
    ):
        receive()
        send("NewSession")
        yield send


_FIND = """
const [selector, words] = arguments;
const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const name = (one) => `${one.getAttribute("aria-label")} ${one.innerText}`;
const shown = (one) => one.getClientRects().length && !one.disabled;
const all = [...within.querySelectorAll(selector)];
return all.find((one) => shown(one) && name(one).includes(words));
"""


class Page:
    def __init__(self, send, url):
        self.send, self.url = send, url

    def goto(self, path):
        self.send("Navigate", url=self.url + path)
        # WebKit's driver answers before the page's modules have run.
        self.wait(lambda: self.run("return document.readyState === 'complete'"))

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def wait(self, attempt):
        try:
            return until(attempt)
        except TimeoutError as error:
            shown = self.run(
                "return [location.href, sessionStorage.faults, document.body.innerText]"
            )
            pytest.fail(f"{error}: {shown}")

    def see(self, words, selector="body, body *"):
        return self.wait(lambda: self.run(_FIND, selector, words))

    def tap(self, words, selector="button, a, label, summary"):
        def attempt():
            found = self.run(_FIND, selector, words) or {}
            for element in found.values():
                self.run("arguments[0].scrollIntoView({ block: 'center' })", found)
                self.send("ElementClick", id=element)
                return True
            return False

        self.wait(attempt)
