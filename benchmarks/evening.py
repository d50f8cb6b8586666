"""A first evening in Chromium, with `dealt-1.mp4` as the camera at the pace of life.

    python -m benchmarks.evening [--shots DIR]

It counts the taps and what is said, and times Replay on the laptop and on a paired phone.
It exits with 1 if a figure misses its aim.
"""

import argparse
import json
import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.following import SHARED, camera_flags
from benchmarks.tables import running_server

FILM = SHARED / "films/dealt-1.mp4"
#: Headless Chromium has no voice, so this one notes what it is given.
VOICE = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ name: "a", voiceURI: "a", lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text }) => text && noteSaid(text);
"""
#: Milliseconds from the tap until the clip's first frame is drawn.
TIME_REPLAY = """async () => {
  const tapped = performance.now();
  document.getElementById("replay").click();
  while (!document.querySelector(".clip[data-frame]") && performance.now() - tapped < 5000) {
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - tapped;
}"""
#: The turns after which Replay is tapped.
REPLAYED = (4, 8, 12)


def replay(page: Page) -> float:
    waited: float = page.evaluate(TIME_REPLAY)
    page.wait_for_timeout(3000)
    page.get_by_role("button", name="Close").click()
    return waited


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shots", type=Path)
    shots = parser.parse_args().shots
    truth = json.loads(FILM.with_suffix(".json").read_text(encoding="utf-8"))
    said: list[str] = []
    waits: dict[str, list[float]] = {"laptop": [], "phone": []}
    with TemporaryDirectory() as name, running_server() as (port, _), sync_playwright() as tool:
        flags, seconds = camera_flags(FILM, Path(name))
        browser = tool.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        laptop = browser.new_page(base_url=f"http://127.0.0.1:{port}", locale="en-GB")
        phone = browser.new_page(ignore_https_errors=True, viewport={"width": 390, "height": 844})
        link = laptop.request.put("/api/phone").json()["link"]
        phone.request.get(link)
        laptop.expose_function("noteSaid", said.append)
        laptop.add_init_script(VOICE)
        laptop.goto("/")
        for label in "Fox", "Frog", "Let's play!":
            laptop.get_by_role("button", name=label).click()
        laptop.wait_for_url("**/games/*")
        path = f"/games/{laptop.url.rpartition('/')[2]}"
        for _ in range(round(seconds) // 2):
            laptop.wait_for_timeout(2000)
            game = laptop.request.get(f"/api{path}").json()
            if "ending" in game:
                break
            if sum(game["turn"] >= turn for turn in REPLAYED) > len(waits["phone"]):
                waits["laptop"].append(replay(laptop))
                phone.goto(link.partition("/pair/")[0] + path)
                phone.locator(".live-screen img").wait_for()
                waits["phone"].append(replay(phone))
                phone.goto("about:blank")
        if "ending" not in game:
            print(*said, f"The film ended with no winner: {game}", sep="\n")
            return False
        laptop.get_by_role("button", name="Yes", exact=True).click()
        laptop.locator(".winning .clip[data-frame]").wait_for()
        if shots:
            laptop.wait_for_timeout(3000)
            laptop.screenshot(path=shots / "win.png")
    print(*said, sep="\n")
    racks = [one["tiles"] for one in game["players"]]
    # A ruling in a replay does not go on to say whose turn it is.
    turns = sum(bool(re.match(r"(Good move,|\w+ drew|\w+ played).*'s turn", one)) for one in said)
    steps = ("mix", "small game", "takes", "turn up", "starts")
    doubts = [one for one in said if re.search(r"not sure|[Pp]ut (that|one) back|box\?", one)]
    deal = Counter(one for one in said if any(word in one for word in steps))
    print(f"Racks {racks} (right is {truth['racks']}), winners {game['winners']}, after two taps")
    print(f"{turns} turns spoken of {len(truth['turns'])}; the deal's sentences {[*deal.values()]}")
    print(f"{len(doubts)} needless doubts or reproaches")
    for device, waited in waits.items():
        print(f"Replay on the {device}: median {median(waited):.0f} ms, at most {max(waited):.0f}")
    is_quick = all(max(waited) <= 500 for waited in waits.values())
    is_once = turns == len(truth["turns"]) and set(deal.values()) == {1} and not doubts
    return game["winners"] == [truth["winner"]] and is_once and is_quick


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
