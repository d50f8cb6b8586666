"""Lessons in Chromium."""

import re
from contextlib import closing

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from engine import Rules, format_table
from engine.teaching.lessons import Lesson
from engine.teaching.rounds import plan

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
SEED = 5
CAMERA_SIZE = (960, 720)
FRESH_FRAMES = """async (video) => {
    for (const _ of "123") await new Promise((shown) => video.requestVideoFrameCallback(shown));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_card(page, status):
    expect(page.locator(".voice-card")).to_have_attribute("data-status", status)


def begin(page, lesson, title, real_tiles=False):
    """Start a lesson as a new child, and pass its example. Gives its tasks."""

    def seeded(route):
        route.continue_(post_data=route.request.post_data_json | {"seed": SEED})

    page.route("**/api/lessons", seeded)
    name = f"<i>{lesson}"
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


@pytest.fixture
def lay(tmp_path):
    """Lays tiles under the camera. Chromium reads its one-frame film anew for every frame."""
    from training.render.fonts import MissingFonts
    from training.samples import render

    def lay(table):
        try:
            jpeg, _label = render(1, table)
        except MissingFonts as error:
            pytest.skip(str(error))
        pixels = cv2.resize(cv2.imdecode(np.frombuffer(jpeg, np.uint8), 1), CAMERA_SIZE)
        header = "YUV4MPEG2 W{} H{} F5:1 Ip A1:1 C420jpeg\nFRAME\n".format(*CAMERA_SIZE)
        with lay.film.open("r+b") as film:
            film.write(header.encode() + cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).tobytes())

    lay.film = tmp_path / "table.y4m"
    lay.film.touch()
    return lay


def test_a_lesson_is_finished_with_real_tiles(launch_chromium, new_page, lay, axe):
    lay("R8 B8 R8")
    flags = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    with closing(
        launch_chromium(*flags, f"--use-file-for-fake-video-capture={lay.film}")
    ) as browser:
        page = new_page(browser=browser)
        _make, is_set, missing, mend = begin(page, "groups", "Groups", real_tiles=True)

        def show(table=None):
            if table:
                lay(table)
            page.locator("video").evaluate(FRESH_FRAMES)
            button(page, "Done").click()

        show()
        expect(page.locator(".seen .set")).to_have_attribute("data-motion", "repeated_colour")
        assert axe(page) == []
        show("R8 B8 G8")
        go_on(page)
        button(page, "Yes" if is_set.solution else "No").click()
        go_on(page)
        show(f"{format_table(missing.table)} {missing.solution}")
        go_on(page)
        show(format_table(mend.solution))
        go_on(page)
        expect(page.locator(".prize .won")).to_have_count(2)


def test_a_lesson_pauses_the_game_that_this_device_showed(page):
    game = page.request.post("/api/games", data={"players": ["Ada", "Bo"]}).json()["id"]
    page.goto(f"/games/{game}")
    expect(button(page, "Hint")).to_be_visible()
    with page.expect_response(
        lambda r: game in r.url and "learning" in (r.request.post_data or "")
    ):
        begin(page, "joker", "The joker")
    other_screen = page.request.post(f"/api/games/{game}/live", data={"device": "tv"})
    assert other_screen.json()["activity"] == "paused"


def test_a_first_child_picks_an_animal_and_an_adult_sees_and_limits(new_page, start_server, axe):
    page = new_page(start_server().url)
    page.goto("/learn")
    button(page, "Owl").dblclick()
    expect(page.get_by_role("heading", name="Lessons")).to_be_visible()
    page.request.post("/api/lessons/stars", data={"child": 1, "lesson": "groups", "slips": 0})
    gap = {"child": 1, "lesson": "runs", "kind": "make", "seed": 1, "table": "B6 B7 B9"}
    page.request.post("/api/lessons/answers", data=gap)

    page.goto("/learn/progress")
    for off_by in (1, 0):
        expect(page.locator("#view")).to_be_hidden()
        a, b = map(int, re.findall(r"\d", page.locator("#sum").inner_text()))
        page.get_by_label("For grown-ups").fill(str(a * b + off_by))
        button(page, "Next").click()
    expect(page.get_by_role("row", name="Groups")).to_contain_text("Mastered")
    expect(page.get_by_role("listitem")).to_contain_text("A gap in a run 1 time")
    page.get_by_label("Hints a day").select_option("2")
    expect(page.get_by_text("Saved")).to_be_visible()
    assert axe(page) == []
    (child,) = page.request.get("/api/children").json()["children"]
    assert (child["name"], child["hints_left"]) == ("Owl", 2)
