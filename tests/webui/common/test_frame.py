"""Speech and remembered settings, in Chromium."""

from playwright.sync_api import expect

# Headless Chromium has no voices, so these stand in for the system's.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
    {name: "cloud", lang: "es-ES", localService: false, default: true},
    {name: "cloud", lang: "nl-NL", localService: false},
    {name: "device", lang: "es_MX", localService: true},
];
speechSynthesis.speak = ({text, voice}) => text && said.push([voice.name, text]);
"""
SAY = "(text) => import('/static/common/js/speech.js').then(({say}) => say(text))"
SETTINGS = "import('/static/common/js/settings.js').then(({settings}) => settings())"


def test_only_a_voice_on_the_device_speaks_and_mute_is_remembered(new_page):
    page = new_page(locale="es-ES")
    page.add_init_script(VOICES)
    page.goto("/")
    page.get_by_role("heading").first.click()
    page.evaluate(SAY, "hola")
    assert page.evaluate("said") == [["device", "hola"]]

    page.get_by_role("button", name="Silenciar").click()
    page.reload()
    expect(page.get_by_role("button", name="Silenciar")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("heading").first.click()
    page.evaluate(SAY, "hola")
    assert page.evaluate("said") == []


def test_a_missing_voice_is_explained(new_page):
    page = new_page(locale="nl-NL")
    page.add_init_script(VOICES)
    page.goto("/")
    page.get_by_role("button", name="Voor volwassenen").press("Enter")
    page.get_by_role("button", name="Probeer de stem").click()
    expect(page.get_by_role("dialog")).to_contain_text("geen Nederlandse stem")
    assert page.evaluate("said") == []
