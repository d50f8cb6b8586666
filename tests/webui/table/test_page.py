"""The Check page, in Chromium."""

import base64
import json
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}


def table(page):
    expect(page.locator(".editor[aria-busy]")).to_have_count(0)
    return page.locator(".set > .tiles").evaluate_all(
        """(rows) => rows.map((row) =>
            [...row.querySelectorAll("[data-tile]")].map((t) => t.dataset.tile).join(" "))"""
    )


def expect_verdict(page, status):
    expect(page.locator(".banner")).to_have_attribute("data-status", status)


def tap(scope, name):
    """The grown-ups' button is held."""
    held = 1000 * (name == "For grown-ups")
    scope.get_by_role("button", name=name, exact=True).first.click(delay=held)


def pick(page, *tiles):
    dialog = page.get_by_role("dialog")
    for name in tiles:
        if name != "joker":
            tap(dialog, name.split()[0])
        tap(dialog.locator(".picker"), name)


def seen(text, left=0, top=0, **first):
    """Tiles side by side, 50 pixels wide, as a reading gives them."""
    tiles = [
        {"tile": tile, "outline": [[x, top], [x + 50, top], [x + 50, top + 70], [x, top + 70]]}
        for tile, x in zip(text.split(), range(left, 1000, 50), strict=False)
    ]
    return [tiles[0] | first, *tiles[1:]]


def resume(page, *sets, size=(8, 6), **more):
    """Open a table from the tab's memory. This is also the sample of that format's version 1."""
    Image.new("RGB", size, "tan").save(jpeg := BytesIO(), "JPEG")
    url = f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
    saved = json.dumps({"preview": {"url": url, "width": 800, "height": 600}, "sets": sets} | more)
    page.add_init_script(
        f"""if (!sessionStorage.length) {{
            sessionStorage.setItem("rummy.table.1", JSON.stringify({saved}));
            history.pushState("result", "");
        }}"""
    )
    page.goto("/check")
    expect(page.locator(".set")).to_have_count(len(sets))


def test_a_correction_outlasts_a_reload_and_a_change_of_box_or_tab(page, samples):
    page.goto("/check")
    with page.expect_file_chooser() as chooser:
        tap(page, "Choose a photo")
    chooser.value.set_files(samples["two-reds.jpg"]["path"])
    expect_verdict(page, "invalid")
    assert table(page) == ["R8 B8 R8", "Y1 Y2 Y3 Y4"]
    expect(page.locator(".stamp[data-status=valid]")).to_have_count(1)
    expect(page.locator(".spot[data-status=invalid]")).to_have_count(2)
    expect(page.locator(".set").first).to_contain_text("each colour may be there only once")

    page.locator(".spot").first.click()
    pick(page, "green 8")
    expect_verdict(page, "valid")
    expect(page.locator(".stamp[data-status=valid]")).to_have_count(2)

    def change_box():
        tap(page, "For grown-ups")
        with page.expect_response("**/api/read"):
            page.get_by_label("red, blue, green, black").check()
        expect(page.locator(".question")).not_to_have_count(0)
        page.get_by_label("red, blue, green, yellow").check()
        tap(page, "Done")

    def change_tab():
        page.get_by_role("link", name="Learn").click()
        page.get_by_role("link", name="Check").click()

    for upset in (page.reload, change_box, change_tab):
        upset()
        expect_verdict(page, "valid")
        assert table(page) == ["G8 B8 R8", "Y1 Y2 Y3 Y4"]
    page.go_back()
    page.get_by_role("button", name="Sample 1").click()
    expect(page.locator(".set").first).to_contain_text("gap between 7 and 9")


def test_undo_outlasts_a_reload(page):
    resume(page, {"tiles": seen("R1 R2 R3")})
    for old, new in (("red 1", "red 4"), ("red 2", "red 5")):
        page.locator(".set").get_by_role("button", name=old).click()
        pick(page, new)
        expect(page.locator(".set").get_by_role("button", name=new)).to_be_visible()
    for before in ("R4 R2 R3", "R1 R2 R3"):
        page.reload()
        tap(page, "Undo")
        assert table(page)[0] == before
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_a_slow_reading_for_an_earlier_box_is_dropped(page, samples):
    page.goto("/check")
    with page.expect_file_chooser() as chooser:
        tap(page, "Choose a photo")
    chooser.value.set_files(samples["two-reds.jpg"]["path"])
    expect_verdict(page, "invalid")
    held = []
    page.route("**/api/read", lambda route: held.append(route))
    tap(page, "For grown-ups")
    with page.expect_request("**/api/read"):
        page.get_by_label("red, blue, green, black").check()
    page.get_by_label("red, blue, green, yellow").check()
    tap(page, "Done")
    with page.expect_request_finished(lambda request: request.url.endswith("/api/read")):
        held[0].continue_()
    tap(page, "For grown-ups")
    tap(page, "Done")
    page.reload()
    expect_verdict(page, "invalid")
    expect(page.locator(".question")).to_have_count(0)


def test_the_logo_leads_home_from_any_page(page):
    resume(page, {"tiles": seen("R1 R2 R3")})
    logo, home = page.get_by_role("link", name="Rummy Referee"), page.locator("#play")
    logo.click()
    expect(home).to_be_visible()
    page.go_back()
    expect(page.locator(".set")).to_be_visible()
    page.get_by_role("link", name="Learn").click()
    page.wait_for_url("**/learn")
    logo.click()
    expect(home).to_be_visible()


@pytest.mark.refused("400 POST /api/read")
def test_a_dropped_or_pasted_file_that_is_no_photo_is_named_and_loses_nothing(page):
    resume(page, {"tiles": seen("R1 R2 R3")})
    for event in ("drop", "paste"):
        page.evaluate(
            """(type) => {
                const data = new DataTransfer();
                data.items.add(new File(["%PDF-1.7"], `<b>${type}.pdf`));
                dispatchEvent(type === "drop"
                    ? new DragEvent(type, {dataTransfer: data})
                    : new ClipboardEvent(type, {clipboardData: data}));
            }""",
            event,
        )
        expect(page.get_by_role("alert")).to_contain_text(f"<b>{event}.pdf is a PDF, not a photo.")
        expect(page.locator(".set")).to_be_visible()


@pytest.mark.thorough
def test_take_a_photo_with_the_webcam(launch_chromium, new_page):
    flags = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    with closing(launch_chromium(*flags)) as browser:
        page = new_page(browser=browser)
        page.goto("/check")
        tap(page, "Take a photo")
        tap(page, "Click!")
        expect_verdict(page, "empty")
        expect(page.locator(".photo img")).to_be_visible()


def test_lay_out_and_rearrange_a_table_on_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/check")
    tap(page, "Lay out tiles")
    pick(page, "red 1", "red 3", "blue 8", "green 8", "joker")
    tap(page, "Done")
    expect_verdict(page, "invalid")

    tap(page, "Split or join")
    tap(page, "Split before blue 8")
    assert table(page) == ["R1 R3", "B8 G8 J"]
    tap(page, "Add a tile")
    pick(page, "red 2")
    expect_verdict(page, "valid")
    assert table(page) == ["R1 R2 R3", "B8 G8 J"]

    tap(page, "Split or join")
    tap(page, "blue 8 green 8 joker")
    expect(page.locator(".set")).to_have_count(1)  # once the server has answered
    expect(page.locator(".set")).to_contain_text("2 good sets, pushed together")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tap(page, "Undo")
    expect_verdict(page, "valid")
    tap(page, "joker")
    tap(page, "Remove it")
    assert table(page) == ["R1 R2 R3", "B8 G8"]


def test_each_doubt_is_one_question_and_one_tap(page):
    resume(
        page,
        {"tiles": seen("G9 G7 G8", sure=False, alternatives=["G6"])},
        {"tiles": seen("R1 R2", top=100), "doubt": "gap"},
        {"tiles": seen("R3", left=120, top=100), "doubt": "gap"},
        {"tiles": seen("B1 B2 B3", top=200) + seen("Y5 Y6 Y7", 170, 200), "doubt": "gap"},
        {"tiles": seen("R9 B9 Y9", top=300), "doubt": "edge"},
    )
    expect_verdict(page, "unsure")
    question = page.locator(".question").first
    expect(question.get_by_role("img", name="The tile in the photo")).to_be_visible()
    for answer in ("green 6", "One set", "Two sets", "Yes"):
        question.get_by_role("button", name=answer).click()
        table(page)
    expect_verdict(page, "valid")
    assert table(page) == ["G6 G7 G8", "R1 R2 R3", "B1 B2 B3", "Y5 Y6 Y7", "R9 B9 Y9"]


def test_a_third_copy_is_marked_and_can_be_corrected_by_keyboard(page):
    resume(page, *({"tiles": seen(row)} for row in ("R5 B5 G5", "R5 B5 Y5", "R3 R4 R5")))
    expect(page.locator(".set .tile[data-status=invalid]")).to_have_count(3)
    page.get_by_role("link", name="Skip the menu").press("Enter")
    page.get_by_role("button", name="red 5").last.press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="red 2").press("Enter")
    expect_verdict(page, "valid")
    expect(page.get_by_role("button", name="red 2")).to_be_focused()


def test_classic_tiles_get_one_button_and_no_cross(page):
    resume(page, {"tiles": seen("K1 K2 K3", sure=False)}, {"tiles": seen("R9 R10 R11", top=100)})
    expect(page.locator(".banner")).to_contain_text("These look like classic tiles")
    assert page.locator("main [data-status=invalid], .question, .stamp").count() == 0
    tap(page, "Play with classic tiles")
    expect(page.locator(".set").last).to_have_attribute("data-status", "valid")


def test_rules_and_language_apply_at_once_and_are_remembered(page):
    resume(page, {"tiles": seen("K12 K13 K1")})
    tap(page, "For grown-ups")
    for label in ("Classic", "1 may follow the highest number.", "Nederlands"):
        page.get_by_label(label).check()
    expect_verdict(page, "valid")
    tap(page, "Done")
    expect(page.locator(".set")).to_contain_text("Een reeks!")
    expect(page.locator(".set")).to_contain_text("Huisregel")


def test_a_lost_server_is_said_and_loses_no_correction(page):
    resume(page, {"tiles": seen("R1 R2")})
    page.context.set_offline(True)
    tap(page, "Add a tile")
    pick(page, "red 3")
    expect(page.get_by_role("alert")).to_contain_text("cannot reach the referee")
    expect(page.locator(".banner")).to_have_count(0)
    page.context.set_offline(False)
    tap(page, "Add a tile")
    pick(page, "red 4")
    expect_verdict(page, "valid")
    assert table(page) == ["R1 R2 R3 R4"]


def test_no_view_has_a_serious_accessibility_fault(axe, page):
    resume(
        page,
        {"tiles": seen("G9 G7 G8", sure=False, alternatives=["G6"])},
        {"tiles": seen("Y1 Y3 J", top=100)},
        {"tiles": seen("R1 K1", top=200)},
    )
    assert axe(page) == []
    for opener in ("yellow 1", "For grown-ups"):
        tap(page, opener)
        assert axe(page) == []
        page.keyboard.press("Escape")
    tap(page, "Back")
    expect(page.get_by_role("heading", name="Is it a set?")).to_be_visible()
    assert axe(page) == []


def test_an_upload_that_the_network_drops_is_sent_again(page):
    page.goto("/check")
    page.route("**/api/read", lambda route: route.abort("connectionreset"), times=1)
    page.get_by_role("button", name="Sample 1").click()
    expect(page.locator(".set").first).to_contain_text("gap between 7 and 9")
