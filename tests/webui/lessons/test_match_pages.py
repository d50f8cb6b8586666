"""Whole games against the computer, in Chromium."""

import pytest
from playwright.sync_api import expect

from engine import Rules, best_move, parse_table, parse_tiles
from engine.play.story import play_out

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
#: The pauses in the computer's turn are there for a child's eye.
HURRY = """const wait = setTimeout;
window.setTimeout = (then, ms, ...more) => wait(then, ms < 2000 ? 0 : ms, ...more);"""
#: A short game, in which both play and both draw.
SEED = 91


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def begin(page, name, strength, real_tiles=False):
    """Gives the path of the child's match."""
    child = page.request.post("/api/children", data={"name": name}).json()["id"]
    page.goto("/learn")
    button(page, name).click()
    if real_tiles:
        page.get_by_label("With real tiles").check()
    button(page, "Play with me").click()
    button(page, strength).click()
    return f"/api/children/{child}/match"


def is_next_turn(turn):
    return lambda answer: answer.url.endswith("/looks") and answer.json()["turn"] > turn


@pytest.mark.thorough
@pytest.mark.refused("404 GET /api/children/*/match")
def test_a_game_on_screen_is_finished_by_touch_and_outlasts_a_reload(new_page, axe):
    def seeded(route):
        body = route.request.post_data_json
        route.continue_(post_data=body and body | {"seed": SEED})

    page = new_page(**PHONE)
    page.add_init_script(HURRY)
    page.route("**/match", seeded)
    path = begin(page, "Screen", "Clever")
    button(page, "Hint").tap()
    expect(page.locator(".on-rack [data-shining]")).to_have_count(3)
    assert axe(page) == []
    rack = page.locator(".board > .on-rack button.tile")
    rack.first.tap()
    with page.expect_response("**/looks"):
        button(page, "Start a new set").tap()
    page.reload()
    button(page, "Done").tap()
    expect(page.locator(".voice-card")).to_contain_text("A set needs at least 3 tiles.")
    assert axe(page) == []
    button(page, "Start again").tap()
    expect(rack).to_have_count(9)

    while not (match := page.request.get(path).json())["winners"]:
        expect(button(page, "Draw")).to_be_visible()
        table, tiles = parse_table(match["table"]), parse_tiles(match["rack"])
        move = best_move(table, tiles, Rules(), opened=match["opened"], tidy=True)
        with page.expect_response(is_next_turn(match["turn"])):
            for step in play_out(table, move.table):
                where = f'[data-to="{step.source.set if step.source else "rack"}"]'
                page.locator(f"{where} button[data-tile={step.tile}]").first.tap()
                page.locator(f'[data-to="{step.target.set}"] .slot.open').tap()
            if len(move.play) < len(tiles):
                expect(button(page, "Done" if move.play else "Draw")).to_be_in_viewport(ratio=1)
                button(page, "Done" if move.play else "Draw").tap()
        expect(page.locator(".untouched, .ended")).to_be_visible()
        expect(page.locator(".board > .on-rack button.tile, .ended").first).to_be_visible()

    expect(page.locator(".voice-card")).to_contain_text("You win!")
    expect(page.get_by_role("img", name="Sticker: Opening")).to_be_visible()
    assert axe(page) == []
    button(page, "How it went").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Fewer than three tiles")
    assert axe(page) == []
    page.get_by_role("link", name="Groups").click()
    expect(page.get_by_role("heading", name="Groups")).to_be_visible()


@pytest.mark.thorough
@pytest.mark.refused("404 GET /api/children/*/match")
def test_a_game_with_real_tiles_is_finished_by_following_the_arrows(filmed_page, lay, axe):
    page, card = filmed_page, filmed_page.locator(".voice-card")
    hand = parse_tiles("R2 B7 Y1 G7 R10 B4 Y7 G9 Y3")
    lying = {tile: (place - 5, -3.7) for place, tile in enumerate(hand)}

    def put(cue, tiles):
        """Gives how the match stands once the server has said `cue` about them."""
        lying.update(tiles)
        with page.expect_response(lambda r: "/looks" in r.url and r.json()["cue"] == cue) as told:
            lay([(tile, *place) for tile, place in lying.items()])
        return told.value.json()

    def row(text, x, y):
        return {tile: (x + place, y) for place, tile in enumerate(parse_tiles(text))}

    def asked_for(match):
        expect(page.locator(".tile-camera .arrow")).to_be_visible()
        return {parse_tiles(match.get("tile", "R5"))[0]: lay.place_of(match["arrow"]["to"])}

    begin(page, "Camera", "Easy", real_tiles=True)
    expect(card).to_contain_text("lay 9 face up")
    put("your_turn", {})
    button(page, "Hint").click()
    button(page, "Next").click()
    lay(
        [
            (tile, *place)
            for tile, place in (lying | row("R6 R7 R8 B1 B3 G2 G4 Y5 Y9", -5, 2)).items()
        ]
    )
    expect(page.locator(".whisper[data-state=play] .on-rack [data-tile]")).to_have_count(9)
    lay([(tile, *place) for tile, place in lying.items()])
    page.get_by_role("dialog").get_by_role("button", name="Back").click()
    put("may_end", row("R6 R7 R8", -5, 3))
    with page.expect_response("**/looks") as told:
        button(page, "Done").click()
    expect(card).to_contain_text("I lay a group.")
    assert axe(page) == []

    (spot,) = asked_for(told.value.json()).values()
    match = put("wrong_move", {hand[0]: spot})
    expect(card).to_contain_text("Put red 2 back")
    for cue in ("move", "move", "move", "your_turn"):
        match = put(cue, asked_for(match))
    assert match["racks"] == [6, 6]

    page.reload()
    with page.expect_response(lambda r: "/looks" in r.url and r.json()["cue"] == "draw") as told:
        button(page, "I drew").click()
    assert put("your_turn", asked_for(told.value.json()))["racks"] == [7, 7]
    put("over", row("B1 B2 B3", 0, 3) | row("G2 G3 G4 G5", 1, 0.4))
    expect(card).to_contain_text("You win!")
    expect(page.locator(".keepsake")).to_contain_text("You played 7 tiles in one go!")


#: Notes the pace of each sentence, in the place of a voice.
LISTEN = """window.rates = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
const voices = [{ name: "Test", lang: "en-GB", localService: true }];
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices, cancel() {}, speak: ({ text, rate }) => text && rates.push(rate) } });"""
#: What is wrong with a stage: a part that is covered or cut off, or a rack of more rows than these.
FAULTS = """(rows) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isCovered = (one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    const hit = (y) => one.contains(document.elementFromPoint((left + right) / 2, y));
    return !hit(top + 3) || !hit(bottom - 3);
  };
  const tops = new Set(all(".board > .on-rack > .tile").map(({ offsetTop }) => offsetTop));
  const covered = all(".stage .button, .voice-card p").filter(isCovered).map((e) => e.outerHTML);
  return tops.size > rows ? [...covered, `${tops.size} rows`] : covered;
}"""


def sit_down(page, name, **profile):
    """In a game in which the child is dealt a set. Gives the child's path."""
    child = page.request.post("/api/children", data={"name": name}).json()["id"]
    page.request.post(f"/api/children/{child}", data=profile)
    page.request.post(f"/api/children/{child}/match", data={"strength": 1, "seed": SEED})
    page.goto("/learn")
    button(page, name).click()
    button(page, "Play with me").click()
    return f"/api/children/{child}"


@pytest.mark.thorough
def test_a_little_ones_tiles_wiggle_and_the_lamp_costs_one_hint_a_turn(page):
    page.clock.install()
    page.add_init_script(LISTEN)
    path = sit_down(page, "Little", little=True, hint_limit=2)
    wiggling, shining = page.locator(".wiggling"), page.locator(".on-rack [data-shining]")
    expect(button(page, "Draw")).to_be_visible()
    expect(wiggling).to_have_count(0)
    page.clock.fast_forward(16_000)
    expect(wiggling).to_have_count(3)
    page.reload()
    button(page, "Draw").click()
    expect(wiggling).to_have_count(3)
    expect(shining).to_have_count(0)
    assert set(page.evaluate("rates")) == {0.76}

    button(page, "Hint").click()
    expect(shining).to_have_count(3)
    shining.first.click()
    button(page, "Start a new set").click()
    expect(button(page, "Done")).to_be_visible()
    button(page, "Hint").click()
    expect(shining).to_have_count(2)
    assert page.request.post(path, data={}).json()["hints_left"] == 1


@pytest.mark.thorough
def test_twelve_tiles_and_a_notice_cover_nothing(page):
    path = sit_down(page, "Crowded") + "/match"
    for _ in range(3):
        match = page.request.get(path).json()
        look = {"id": match["id"], "turn": match["turn"], "table": match["table"], "done": True}
        page.request.post(f"{path}/looks", data=look)
    page.reload()
    expect(page.locator(".board > .on-rack > .tile")).to_have_count(12)
    page.route("**/looks", lambda route: route.abort())
    button(page, "Draw").click()
    expect(page.locator("#notice")).to_contain_text("cannot reach")
    for width, height, rows in [(1366, 768, 1), (844, 390, 1), (390, 844, 2)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
        assert page.evaluate(FAULTS, rows) == [], (width, height)
