"""The game's pages in Chromium, beyond the messy game."""

import base64

from playwright.sync_api import expect

#: A camera that is live: it has a picture for a draw too, and sees what the test tells it to.
LIVE_SOURCE = """async ([url]) => {
    const seams = await import("/static/game/seams.js");
    const { fromText } = await import("/static/common/js/table-edits.js");
    const preview = { url, width: 1280, height: 960 };
    const look = () => ({ sets: fromText(window.seen), preview });
    seams.addTableSource({ name: "test", label: "Test camera", icon: "camera", look });
    window.seams = seams;
}"""


def watched(family, game, samples, **options):
    """The game's page, and a function that says what its camera sees."""
    we = family(f"/games/{game.id}", **options)
    jpeg = base64.b64encode(samples["first-sets.jpg"]["path"].read_bytes()).decode()
    we.page.evaluate(LIVE_SOURCE, [f"data:image/jpeg;base64,{jpeg}"])
    we.page.get_by_label("Test camera").check()
    return we, lambda table: we.page.evaluate("(table) => window.seen = table", table)


def test_joining_a_game_and_playing_on_the_screen(family, start_server, axe):
    server = start_server()
    we = family("/games", url=server.url)
    page = we.page
    we.tap("Join a game under way", "Add a player", "Choose a picture", "Panda", "Next", "Next")
    we.tap("No rack will be in view", "Lay out tiles")
    we.lay("red 1", "red 2", "red 3")
    we.tap("Done")
    page.get_by_label("How many tiles does Panda have?").fill("3")
    page.get_by_label("Panda: Opened").check()
    we.tap("Next", "Panda")
    we.heading("Panda's turn")
    other = family(page.url, phone=True, url=server.url)

    page.get_by_label("Lay out tiles").check()
    we.lay("red 5", onto=0)
    expect(page.locator("main [data-status=invalid]")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator("#refusal")).to_contain_text("a gap between 3 and 5")
    we.lay("red 4", onto=0)
    expect(page.locator(".banner")).to_have_count(0)
    page.keyboard.press("Space")
    expect(other.page.locator("#told")).to_contain_text("Added to a set")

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
    other.heading("Frog's turn")

    page.goto("/games")
    expect(page.locator(".games li")).to_have_count(2)
    assert axe(page) == []
    we.tap("Delete the game")
    we.answer("Delete this game", "Delete the game", hold=True)
    expect(other.page.get_by_role("alert")).to_contain_text("There is no such game")


def test_a_misreading_blames_nobody(family, new_game, server, samples):
    game = new_game(server, table="R4 R5 R6 | B7 G7 Y7", racks=[9, 9], opened=[True, True])
    we, camera_sees = watched(family, game, samples)
    counts = we.page.locator(".seat .count")

    camera_sees("R3 R4 R5 R9 | B7 G7 | Y7")
    we.tap("Done")
    we.answer("Is this tile still there: red 6?", "Yes")
    we.answer("Do these tiles still lie as before?", "Yes")
    expect(counts).to_have_text(["8", "9"])

    camera_sees("R3 R4 R5 R6 | B7 G7 Y7 | G1")
    we.tap("I drew a tile")
    expect(we.page.locator(".banner")).to_contain_text("When you draw, the table stays as it is.")
    we.tap("Ignore this stray tile")
    expect(counts).to_have_text(["8", "10"])

    camera_sees("R3 R4 R5 R6 | B7 G7 R7 | G1")
    we.tap("I drew a tile")
    we.answer("Is this tile still there: yellow 7?", "You read it wrong before", hold=True)
    we.heading("Ben's turn")
    assert (game.get()["table"], game.racks) == ("R3 R4 R5 R6 | B7 G7 R7", [9, 10])


def test_a_forgotten_play_and_a_rack_that_is_not_empty(family, new_game, server, samples):
    game = new_game(server, table="", racks=[9, 1], opened=[False, True])
    we, camera_sees = watched(family, game, samples, phone=True)
    camera_sees("R1 R2 R3 R4")
    we.seat(1).click()
    we.answer("Did Ana draw?", "No, played tiles")
    we.heading("Tap the tiles that Ana played")
    we.tap("red 1", "red 2", "red 3", "Done")
    we.heading("Is Ben's rack really empty?")
    we.tap("No", "One more", "Done")
    we.heading("Ana's turn")
    assert game.racks == [6, 2]

    we.tap("History")
    we.dialog.locator(".entry").last.click()
    we.answer("Ana played 3 tiles.", "Undo back to before this", hold=True)
    expect(we.page.locator(".seat .count")).to_have_text(["9", "1"])


def test_the_seams_and_a_restarted_server(family, new_game, start_server, samples):
    server = start_server()
    game = new_game(server)
    we, camera_sees = watched(family, game, samples, url=server.url)
    camera_sees("R1 R2 R3")
    we.page.evaluate("async () => { const end = seams.pause(); await seams.endTurn(); end(); }")
    assert game.get()["revision"] == 0
    we.page.evaluate("seams.endTurn().then(seams.reopenTurn)")
    assert (game.get()["revision"], game.get()["turn"]) == (2, 0)

    server.stop()
    expect(we.page.get_by_role("alert")).to_contain_text("I cannot reach the referee")
    start_server("--port", server.port)
    expect(we.page.get_by_role("alert")).to_be_empty()
    we.tap("Done")
    we.heading("Ben's turn")


def test_was_that_allowed(family, photo_of, axe):
    we = family("/allowed")
    for side, table in (("Before", "R1 R2 J | B7 G7 Y7"), ("After", "R1 R2 J | B7 G7 Y7 R7")):
        region = we.page.get_by_role("region", name=side)
        we.show(photo_of(table, rack=""), region.get_by_role("button", name="Choose a photo"))
        we.until(region.locator(".side") if side == "Before" else we.page.locator(".banner"))
    expect(we.page.locator("#evidence")).to_contain_text("You may add tiles to any set")
    expect(we.page.locator(".tile[data-mark=played]")).to_have_attribute("data-tile", "R7")
    assert axe(we.page) == []
    we.page.get_by_label("This player had already opened").uncheck()
    expect(we.page.locator(".banner")).to_have_attribute("data-status", "invalid")


def test_trying_again_on_a_phone_shows_whose_turn_it_is(family, new_game, server, samples):
    we, camera_sees = watched(family, new_game(server), samples, phone=True)
    camera_sees("R1 R2 R4 | B7 G7")
    we.tap("Done", "Try again")
    expect(we.page.locator("#whose")).to_be_focused()
    expect(we.page.locator("#whose")).to_be_in_viewport()
