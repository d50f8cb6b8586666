"""Phones' browsers have rules that Chromium lacks. Each stand-in follows that browser's source."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.webui.boxes.conftest import FORMAT_1
from webui.referee.live.changes import Changes
from webui.referee.settings.voices import ECHO, GONE, Voices
from webui.schema.voices import VoiceCall

JS = "/static/common/js"
PAGE = "/phone"

# Playwright's own calls count as a tap in Chromium, so the stand-ins tell taps themselves.
WEBKIT = """
Object.defineProperty(navigator, "userActivation", {value: undefined});
const inTap = () => ["click", "touchend", "keydown"].includes(window.event?.type);

// WakeLock.cpp: granted during a tap, and from then on to the same page.
let authorised = false;
window.locks = [];
navigator.wakeLock.request = async () => {
  if (!(authorised ||= inTap())) throw new DOMException("denied", "NotAllowedError");
  locks.push({released: false, release() { this.released = true; }});
  return locks.at(-1);
};
window.held = () => locks.filter(({released}) => !released).length;

// AudioContext.cpp: the restriction is lifted by starting during a tap.
window.heard = 0;
const session = navigator.audioSession = {type: "auto"};
let lifted = false;
AudioContext.prototype.resume = () => new Promise((resolve) => (lifted ||= inTap()) && resolve());
OscillatorNode.prototype.stop = () => {};
OscillatorNode.prototype.start = () => heard += lifted && session.type === "playback";
"""
SPEECH = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{name: "a", voiceURI: "a", lang: "%s", localService: true}];
speechSynthesis.speak = ({text}) => text && said.push(text);
"""


def run(page, script, code):
    return page.evaluate(f"import('{JS}/{script}.js').then(async (it) => {code})")


def opened(page, stand_in, url=PAGE):
    page.add_init_script(stand_in)
    page.goto(url)
    return page


def tap(page):
    page.locator("h1").click()


def test_webkit_stays_awake_and_chimes_long_after_one_tap(page):
    run(opened(page, WEBKIT), "awake", "null")
    tap(page)
    page.wait_for_function("() => locks.length && !held()")
    run(page, "awake", "{ window.letSleep = it.keepAwake() }")
    run(page, "sounds", "it.chime('valid')")
    assert page.evaluate("[held(), heard]") == [1, 3]
    page.evaluate("locks.at(-1).release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("held()") == 1
    page.evaluate("letSleep()")
    assert page.evaluate("held()") == 0

    page.reload()  # as a phone that has just been paired, and films before it is tapped
    run(page, "awake", "{ it.keepAwake() }")
    expect(page.get_by_role("alert")).to_contain_text("Tap the screen")
    tap(page)
    expect(page.get_by_role("alert")).to_be_empty()
    assert page.evaluate("held()") == 1


SAFARI_15 = """
delete Navigator.prototype.wakeLock;
speechSynthesis.getVoices = () => [];
speechSynthesis.addEventListener = undefined;
HTMLInputElement.prototype.click = () => {}; // a picker that is closed without a word
"""


def test_safari_15_is_told_of_sleep_and_gets_over_a_cancelled_picker(new_page):
    page = opened(new_page(has_touch=True, is_mobile=True), SAFARI_15)
    run(page, "awake", "{ it.keepAwake() }")
    expect(page.get_by_role("alert")).to_contain_text("Auto-Lock")
    run(page, "photo-picker", "{ window.picked = it.choosePhoto() }")
    tap(page)
    assert page.evaluate("picked") is None


def test_an_older_browser_gets_one_sentence(page):
    opened(page, "CSS.supports = () => false")
    assert page.inner_text("body").startswith("This browser is too old")
    assert "\n" not in page.inner_text("body").strip()


def apple(uri, lang):
    return {"voiceURI": f"com.apple.{uri}", "lang": lang, "default": True}


SAFARI = [
    apple("speech.synthesis.voice.Albert", "en-US"),
    apple("speech.synthesis.voice.BadNews", "en-US"),
    apple("eloquence.en-US.Grandpa", "en-US"),
    apple("voice.compact.en-AU.Karen", "en-AU"),
    apple("voice.compact.en-US.Samantha", "en-US"),
    apple("voice.compact.en-GB.Daniel", "en-GB"),
    apple("voice.enhanced.en-GB.Serena", "en-GB"),
    apple("voice.compact.nl-BE.Ellen", "nl-BE"),
    apple("speech.synthesis.voice.xander", "nl-NL"),
]
ANDROID = [
    {"voiceURI": f"moz-tts:android:{tag}", "lang": tag, "default": False}
    for tag in ("eng-GBR-default", "eng-US-f000", "spa-ESP", "spa-MEX-f000", "nld-NLD", "est-EST")
]


def test_a_good_voice_is_chosen_for_the_language_and_region(page):
    page.goto(PAGE)
    for voices, language, wanted, chosen in [
        (SAFARI, "en", ["en-US", "en-GB"], "Samantha"),
        (SAFARI, "en", ["en-GB"], "Serena"),
        (SAFARI, "nl", ["nl-BE"], "Ellen"),
        (SAFARI, "nl", ["en-US"], "xander"),
        (SAFARI[:3], "en", ["en-US"], "Grandpa"),
        (SAFARI[:2], "en", ["en-US"], "none"),
        (ANDROID, "en", ["en-US"], "eng-US-f000"),
        (ANDROID, "es", ["es-MX", "es"], "spa-MEX-f000"),
        (ANDROID[-2:], "nl", ["nl"], "nld-NLD"),
        (ANDROID[-2:], "es", ["es"], "none"),
    ]:
        local = [voice | {"name": "", "localService": True} for voice in voices]
        choose = f"(given) => import('{JS}/voices.js').then((it) => it.bestVoice(...given))"
        voice = page.evaluate(choose, [local, language, wanted]) or {"voiceURI": "none"}
        assert voice["voiceURI"].endswith(chosen)


def test_a_device_with_a_voice_speaks_for_one_without(new_page):
    laptop, phone = opened(new_page(), SPEECH % "en-GB"), opened(new_page(), SPEECH % "fr-FR")
    for page in (laptop, phone):
        tap(page)
        run(page, "speech", "{ it.shareVoice('one-table') }")
    run(phone, "speech", "it.say('Your turn')")
    laptop.wait_for_function("() => said.length")
    assert (laptop.evaluate("said"), phone.evaluate("said")) == (["Your turn"], [])


def test_one_device_speaks_and_says_each_thing_once():
    now = [0.0]
    voices = Voices(Changes(), lambda: now[0])

    def call(device, text="", room="table", language="en", able=True, tapped=False):
        now[0] += 0.1
        asked = VoiceCall(device=device, able=able, tapped=tapped, text=text)
        return voices.call(room, asked, language).say

    assert call("laptop", "Hello") == ("Hello",)
    assert call("phone", "Hello") == ()
    assert (call("laptop", "Ana"), call("phone", "Ana"), call("phone")) == ((), ("Ana",), ())
    assert call("phone", "Ana") == ("Ana",)  # the same screen says it anew
    assert (call("laptop", "Hoi", language="nl"), call("phone")) == ((), ())
    assert call("laptop", "Ben", tapped=True) == ("Ben",)
    assert call("tablet", "Ben", room="other") == ("Ben",)
    assert (call("laptop", "Cy", able=False), call("phone")) == ((), ("Cy",))
    call("laptop")
    now[0] += max(GONE, ECHO)
    assert call("phone", "Ben") == ("Ben",)


@pytest.mark.refused("403 *")
def test_an_unpaired_phone_leaves_the_page_that_films(new_page, phone_server):
    phone = new_page(phone_server.phone_url, ignore_https_errors=True)
    phone.goto(phone_server.link, timeout=90_000)
    device = json.loads(phone_server.request("GET", "/api/phone")[1])["devices"][-1]
    link = json.loads(phone_server.request("DELETE", f"/api/phone/devices/{device['id']}")[1])[
        "link"
    ]
    phone_server.link = link
    expect(phone.locator("main")).to_contain_text("This device is not paired")
    assert phone.locator("video, script").count() == 0


def test_a_box_that_is_deleted_on_another_device_leaves_a_way_on(page, server):
    (server.data / "boxes").mkdir(exist_ok=True)
    shutil.copy(FORMAT_1, server.data / "boxes")
    page.request.put("/api/household", data={"tiles": "Oma", "inks": "RBGY"})
    page.goto("/check")
    assert run(page, "settings", "it.settings().tiles") == "Oma"
    page.request.delete("/api/boxes?name=Oma")
    run(page, "settings", "it.settings().tiles && new Promise(it.onSettingsChange)")
    page.locator('[data-sample="a-gap.jpg"]').click()
    expect(page.locator("#editor [data-tile=B9]")).to_be_visible()
