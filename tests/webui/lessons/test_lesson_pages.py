"""Lessons in Chromium."""

import pytest
from playwright.sync_api import expect

from engine import Rules, parse_tiles
from engine.play.story import play_out
from engine.teaching.lessons import Lesson
from engine.teaching.puzzles import make_puzzle
from engine.teaching.rounds import plan

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
SEED = 5


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_card(page, status):
    expect(page.locator(".voice-card")).to_have_attribute("data-status", status)


def seeded(route):
    route.continue_(post_data=route.request.post_data_json | {"seed": SEED})


def begin(page, lesson, title, real_tiles=False, name=None):
    """Start a lesson as a new child, and pass its example. Gives its tasks."""
    page.route("**/api/lessons", seeded)
    name = name or f"<i>{lesson}"
    page.request.post("/api/children", data={"name": name})
    page.goto("/learn")
    button(page, name).click()
    if real_tiles:
        page.get_by_label("With real tiles").check()
    page.get_by_role("button", name=f"{title} 0 stars", exact=True).click()
    button(page, "Next").click()
    return [key.task(Rules()) for key in plan(Lesson(lesson), SEED)]


def on_rack(page, tile):
    return page.locator(f".board > .on-rack button[data-tile={tile}]").first


def on_table(page, tile):
    return page.locator(f".cloth button[data-tile={tile}]").last


def go_on(page):
    expect_card(page, "valid")
    button(page, "Next").click()


def test_a_lesson_is_finished_by_touch_and_its_stars_are_kept(new_page, axe):
    page = new_page(**PHONE)
    make, is_set, missing, mend = begin(page, "runs", "Runs")
    first, second, third = make.solution[0]
    for tile in (third, first):
        on_rack(page, tile).tap()
    button(page, "Done").tap()
    expect_card(page, "invalid")
    expect(page.locator(".tile.missing")).to_have_text(str(second.number))
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    on_rack(page, second).tap()
    button(page, "Done").tap()
    go_on(page)

    assert is_set.solution
    button(page, "No").tap()
    expect(page.locator(".voice-card")).to_contain_text("The answer is yes.")
    expect_card(page, "asking")
    button(page, "Next").tap()
    on_rack(page, missing.solution).tap()
    go_on(page)
    (broken,), mended = mend.table, [tile for tiles in mend.solution for tile in tiles]
    for tile in set(broken):
        if broken.count(tile) > mended.count(tile):
            on_table(page, tile).tap()
    for tile in set(mended) - set(broken):
        on_rack(page, tile).tap()
    button(page, "Done").tap()
    go_on(page)

    expect(page.locator(".prize .won")).to_have_count(1)
    button(page, "Next").tap()
    page.reload()
    expect(page.get_by_role("button", name="Runs 1 star")).to_be_visible()
    assert axe(page) == []


def test_tiles_move_by_dragging_and_by_keyboard_and_help_comes_when_stuck(page):
    dragged, typed, _stuck = begin(page, "free_joker", "Free the joker")
    (real, *others), sets = rack_for(dragged), page.locator(".cloth .set")
    on_rack(page, real).drag_to(sets.first)
    on_table(page, "J").drag_to(page.locator(".new-set"))
    for tile in others:
        on_rack(page, tile).drag_to(sets.last)
    button(page, "Done").click()
    go_on(page)

    def move(tile, to):
        tile.press("Enter")
        expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")
        button(page, to).press("Space")
        expect(page.locator(":focus")).to_have_attribute("aria-pressed", "false")

    real, *others = rack_for(typed)
    move(on_rack(page, real), "Put it in set 1")
    move(on_table(page, "J"), "Put it on the rack")
    button(page, "Done").press("Enter")
    expect(page.locator(".scene")).to_have_attribute("data-scene", "joker_taken")
    move(on_rack(page, "J"), "Start a new set")
    for tile in others:
        move(on_rack(page, tile), "Put it in set 2")
    button(page, "Done").press("Enter")
    go_on(page)

    for _ in range(2):
        with page.expect_response("**/answers"):
            button(page, "Done").click()
        expect_card(page, "unsure")
    button(page, "Show me").click()
    expect(page.locator(".cloth [data-shining]")).to_have_count(1)
    for width, height in ((360, 640), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        for needed in (button(page, "Next"), page.locator(".cloth [data-shining]")):
            expect(needed).to_be_in_viewport(ratio=1)


def rack_for(task):
    """The tile that the joker stands for, and then the rest."""
    return sorted(task.rack, key=lambda tile: tile != task.solution[0][1])


@pytest.mark.thorough
def test_real_tiles_answer_a_lesson_and_a_puzzle_as_they_come_to_rest(filmed_page, lay, axe):
    page = filmed_page

    def show(tiles):
        lay([(tile, place - 2, 0) for place, tile in enumerate(tiles)])

    show(parse_tiles("R8 B8 R8"))
    _make, is_set, missing, mend = begin(page, "groups", "Groups", real_tiles=True)
    expect(page.locator(".shown .set")).to_have_attribute("data-motion", "repeated_colour")
    expect(button(page, "Done")).to_have_count(0)
    assert axe(page) == []
    button(page, "I laid other tiles").click()
    page.locator("dialog button[data-tile=R8]").last.click()
    button(page, "green").click()
    page.locator(".picker [data-tile=G8]").click()
    button(page, "Done").click()
    go_on(page)
    button(page, "Yes" if is_set.solution else "No").click()
    go_on(page)
    show((*missing.table[0], missing.solution))
    go_on(page)
    show(mend.solution[0])
    go_on(page)
    expect(page.locator(".prize .won")).to_have_count(2)

    def show_table(table):
        lay([(t, x - 3, 2.2 * y - 2) for y, tiles in enumerate(table) for x, t in enumerate(tiles)])

    puzzle = make_puzzle(1, Rules(), SEED)
    show_table(puzzle.table)
    page.route("**/api/puzzles", seeded)
    button(page, "Next").click()
    with page.expect_response("**/puzzles/looks"):
        page.get_by_role("button", name="Puzzles").click()
    expect(page.locator(".voice-card")).to_contain_text("lay them under the camera")
    with page.expect_request("**/outcomes") as outcome:
        show_table(puzzle.solution)
    assert not outcome.value.post_data_json["slipped"]


@pytest.mark.thorough
def test_where_there_is_no_camera_a_photo_answers(new_page, samples):
    page = new_page(**PHONE)
    begin(page, "groups", "Groups", real_tiles=True, name="Snapper")
    with page.expect_file_chooser() as chooser:
        button(page, "Take a photo").tap()
    chooser.value.set_files(samples["first-sets.jpg"]["path"])
    go_on(page)


@pytest.mark.thorough
def test_a_solved_puzzle_counts_at_once_and_a_new_level_is_announced(page, axe):
    def solve():
        puzzle = make_puzzle(1, Rules(), SEED)
        for step in play_out(puzzle.table, puzzle.solution):
            on_rack(page, step.tile).click()
            button(page, f"Put it in set {step.target.set + 1}").click()
        button(page, "Done").click()
        expect_card(page, "valid")

    page.route("**/api/puzzles", seeded)
    child = page.request.post("/api/children", data={"name": "Puzzler"}).json()["id"]
    page.request.post("/api/puzzles/outcomes", data={"child": child})
    page.goto("/learn")
    button(page, "Puzzler").click()
    page.get_by_role("button", name="Puzzles").click()
    solve()
    assert axe(page) == []
    button(page, "Back").click()
    page.get_by_role("button", name="Puzzles").click()
    solve()
    button(page, "Next").click()
    expect(page.locator(".voice-card")).to_contain_text("level 2")
    expect(page.locator(".prize .won")).to_have_count(2)
    button(page, "Next").click()
    expect_card(page, "asking")


@pytest.mark.thorough
def test_a_lessons_stars_are_kept_by_a_child_who_leaves_after_the_last_answer(page):
    for place, task in enumerate(begin(page, "split", "Split a run")):
        if place:
            button(page, "Next").click()
        expect(page.locator(".untouched")).to_be_visible()
        for step in play_out(task.table, task.solution):
            where = f'[data-to="{step.source.set if step.source else "rack"}"]'
            page.locator(f"{where} button[data-tile={step.tile}]").first.click()
            page.locator(f'[data-to="{step.target.set}"] .slot.open').click()
        button(page, "Done").click()
        expect_card(page, "valid")
    page.go_back()
    expect(page.get_by_role("button", name="Split a run 3 stars")).to_be_visible()


def test_a_first_child_picks_an_animal_and_an_adult_sees_and_limits(new_page, start_server, axe):
    page = new_page(start_server().url)
    page.goto("/learn")
    button(page, "Owl").dblclick()
    expect(page.get_by_role("heading", name="Learn", exact=True)).to_be_visible()
    page.request.post("/api/lessons/stars", data={"child": 1, "lesson": "groups", "slips": 0})
    gap = {"child": 1, "lesson": "runs", "kind": "make", "seed": 1, "table": "B6 B7 B9"}
    page.request.post("/api/lessons/answers", data=gap)

    page.goto("/learn/progress")
    lock = page.locator("#gate button")
    lock.click()
    expect(page.locator("#view")).to_be_hidden()
    lock.click(delay=1000)
    expect(page.get_by_role("row", name="Groups")).to_contain_text("Practising")
    expect(page.get_by_role("listitem")).to_contain_text("A gap in a run 1 time")
    page.get_by_label("Hints a day").select_option("2")
    expect(page.get_by_text("Saved")).to_be_visible()
    page.get_by_label("A little one").check()
    with page.expect_response("**/children/1"):
        page.get_by_label("Takes only 6 tiles").check()
    expect(page.locator(".outlook")).to_have_text(
        "Owl can make a group, and next learns to make a run."
    )
    assert axe(page) == []
    (child,) = page.request.get("/api/children").json()["children"]
    assert (child["little"], child["small_hand"]) == (True, True)
    assert (child["name"], child["hints_left"]) == ("Owl", 2)
