"""The Python examples in the docs run, their links lead somewhere, and their recipe works."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def test_the_api_examples():
    page = doctest.testfile(str(DOCS / "reference" / "python.md"), module_relative=False)
    for result in (page, doctest.testmod(engine)):
        assert result.attempted and not result.failed


def test_every_reason_and_ruling_is_documented():
    page = text_of(DOCS / "reference" / "rules.md")
    assert [name for name in (*engine.Reason, *engine.Ruling) if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


def test_the_guide_names_no_route():
    assert [page.name for page in (DOCS / "guide").iterdir() if "/api/" in text_of(page)] == []


@pytest.mark.thorough
def test_following_the_recipe_for_a_screen(tmp_path):
    shutil.copytree(ROOT / "webui", tmp_path / "webui")
    files = re.findall(
        r"^`(webui/\S+)`.*\n\n```\w+\n([^`]*)", text_of(DOCS / "develop/adding.md"), re.M
    )
    for name, text in [*files, ("webui/features/tally/__init__.py", "")]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    app = tmp_path / "webui/server/app.py"
    app.write_text(text_of(app).replace("FEATURES = (", 'FEATURES = ("tally",'), encoding="utf-8")
    visit = """if True:
        import pathlib, webui.schema.__main__, webui.server.app
        client = webui.server.app.create_app(pathlib.Path("data")).test_client()
        assert "/static/tally/page.js" in client.get("/tally").text
        assert client.get("/static/tally/page.js").status_code == 200
        assert client.post("/api/tally", json={"table": "R1 R2 R3"}).json == {"tiles": 3}
    """
    path = f"import sys; sys.path[:0] = ['.', {str(ROOT)!r}]"
    subprocess.run([sys.executable, "-c", f"{path}\n{visit}"], cwd=tmp_path, check=True)
    assert "interface Tally {" in text_of(tmp_path / "webui/schema/types/tally.d.ts")
