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
