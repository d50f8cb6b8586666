"""The game's pages in Chromium, beyond the messy game."""

import pytest
from playwright.sync_api import expect


def on_screen(family, game, **options):
    we = family(f"/games/{game.id}", **options)
    we.lay_on_screen()
    return we


@pytest.mark.thorough
@pytest.mark.refused("404 GET /api/games/*", "404 POST /api/games/*/live")
def test_joining_a_game_and_playing_on_the_screen(family, start_server, axe):
    server = start_server()
    we = family("/", url=server.url)
    page = we.page
    we.tap("Panda", "Frog", "Owl")
    we.menu("Join a game under way", "Lay out tiles")
    we.lay("red 1", "red 2", "red 3")
    we.tap("Done")
    page.get_by_label("How many tiles does Panda have?").fill("3")
    page.get_by_label("Panda: Opened").check()
    we.tap("Next", "Panda")
    we.heading("Panda's turn")
    other = family(page.url, phone=True, url=server.url)

    we.lay_on_screen()
    we.lay("red 5", onto=0)
    page.reload()
    expect(page.locator("#editor [data-tile=R5]")).to_be_visible()
    expect(page.locator("main [data-status=invalid]")).to_have_count(0)
    page.keyboard.press("Space")
    other.answer("Whose move was this?", "Panda")
    for screen in (we, other):
        screen.says("Not yet, Panda! Same colour, good! But there is a gap")
    we.lay("red 4", onto=0)
    other.says("Panda's turn")
    page.keyboard.press("Space")
    other.says("Panda played 2 tiles.")

    other.button("I drew a tile").dblclick(delay=60)
    we.heading("Owl's turn")
    we.seat(2).click()  # with the table unchanged, this is a draw
    expect(page.locator(".seat .count")).to_have_text(["1", "10", "10"])

    we.tap("I'm out!")
    we.answer("Who is out?", "Panda")
    we.answer("I count 1 tile for Panda", "Yes, it is empty", hold=True)
    other.heading("Panda wins!")
    assert other.fits()
    we.tap("Play again")
    other.says("Lay the tiles face down")
    expect(we.button("Start the camera")).to_be_visible()

    page.goto("/")
    page.get_by_text("Our games").click()
    expect(page.locator(".games li")).to_have_count(2)
    assert axe(page) == []
    we.tap("Delete the game")
    we.answer("Delete this game", "Delete the game", hold=True)
    expect(other.page.get_by_role("alert")).to_contain_text("There is no such game")


def test_forgotten_taps_and_a_rack_that_is_not_empty(family, new_game, server, axe):
    game = new_game(server, table="", racks=[9, 4], opened=[True, True])
    we = on_screen(family, game, phone=True)
    we.lay("blue 4", "blue 5", "blue 6")
    we.seat(1).click()
    we.answer("Did Ana draw?", "Yes, drew a tile")
    we.says("Ben played 3 tiles.")

    we.lay("blue 7", onto=0)
    we.tap("Hint", "Next", "Tap my tiles in", "blue", "blue 8", "Done")
    expect(we.dialog).to_contain_text("You can play!")
    we.tap("Back")
    we.lay("blue 8", onto=0)
    we.tap("Done")
    we.answer("Who played these tiles?", "Ben")
    we.answer("Did Ana draw?", "No, played tiles")
    we.heading("Tap the tiles that Ana played")
    assert axe(we.page) == []
    we.tap("blue 7", "Done")
    we.says("Ben is out! Is the rack really empty?")
    we.tap("No", "One more", "Done")
    we.heading("Ana's turn")
    assert game.racks == [9, 2]

    we.tap("Replay")
    we.dialog.locator(".entry").first.click()
    expect(we.dialog.locator(".voice-card")).to_contain_text("Ana drew a tile.")
    we.hold("Undo back to before this")
    expect(we.page.locator(".seat .count")).to_have_text(["9", "4"])


def test_an_open_question_outlasts_the_server(family, new_game, start_server):
    server = start_server()
    game = new_game(server)
    game.tap("done", sets=[{"tiles": [{"tile": f"R{n}", "sure": n != 2} for n in (1, 2, 3)]}])
    we = family(f"/games/{game.id}", url=server.url)
    server.stop()
    expect(we.page.locator("#notice")).to_contain_text("I cannot reach the referee")
    start_server("--port", server.port)
    expect(we.page.locator("#notice")).to_be_empty()
    we.answer("Help me look", "red 2")
    we.heading("Ben's turn")


def test_a_double_tap_gives_one_answer(family, new_game, server):
    game = new_game(server, players=["Ana", "Ben", "Cas"])
    game.tap("mine", "R1 R2 R3", seat=2)
    we = family(f"/games/{game.id}", phone=True)
    yes = we.dialog.get_by_role("button", name="Yes, drew a tile")
    yes.click(trial=True)
    box = yes.bounding_box()
    # The second tap comes as soon as the next question is under the finger.
    with we.page.expect_response("**/answers"):
        we.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    we.page.get_by_role("dialog", name="Did Ben draw?").wait_for()
    we.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    yes.click(trial=True)
    assert game.get()["question"]["message"] == "Did Ben draw?"


def test_laid_tiles_show_on_every_screen_and_blame_can_be_taken_back(family, new_game, server):
    game = new_game(server, table="R1 R2 R3", racks=[9, 9], opened=[True, True])
    we, watching = on_screen(family, game), family(f"/games/{game.id}", phone=True)
    we.lay("red 5", onto=0)
    expect(watching.page.locator("#table [data-tile=R5]")).to_be_visible()
    watching.lay_on_screen()
    watching.lay("red 7", onto=0)
    expect(we.page.locator("#editor [data-tile=R7]")).to_be_visible()

    we.seat(0).click()
    we.says("Not yet")
    we.tap("Replay")
    we.hold("That is not what happened")
    watching.says("Ana's turn")
    assert game.blamed == []


def test_an_older_game_can_be_reached(family, paced_server, new_game):
    oldest = new_game(players=["Oldest", "Ben"])
    for _game in range(50):
        new_game()
    we = family("/", phone=True, url=paced_server.url)
    we.page.get_by_text("Our games").click()
    we.tap("Older games")
    link = we.page.get_by_role("link", name="Oldest")
    expect(link).to_be_focused()
    expect(link).to_have_attribute("href", f"/games/{oldest.id}")
    expect(we.button("Older games")).to_have_count(0)
