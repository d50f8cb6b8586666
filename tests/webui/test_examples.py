"""Runs the console examples in the docs. In their output, … stands for any text."""

import json
import re
import shlex
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[2]


def examples(page):
    text = (ROOT / "docs" / "reference" / page).read_text(encoding="utf-8")
    for block in re.findall(r"^```console\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


def assert_matches(output, documented):
    pattern = ".*".join(map(re.escape, " ".join(documented.split()).split("…")))
    assert re.fullmatch(pattern, " ".join(output.split())), output


def curl(client, words):
    """What a curl command prints."""
    _curl, *options, url = words
    form, body, method = {}, None, "GET"
    for option, value in zip(options[::2], options[1::2], strict=True):
        if option == "-X":
            method = value
        elif option == "-d":
            body = value
        elif "=@" in value:
            name, path = value.split("=@")
            form[name] = (BytesIO(Path(path).read_bytes()), Path(path).name)
        else:
            form.update([value.split("=")])
    if options and "-X" not in options:
        method = "POST"
    address = urlsplit(url)
    response = client.open(
        address.path, method=method, query_string=address.query, data=form or body
    )
    return json.dumps(json.loads(response.data), ensure_ascii=False)


def assert_examples_hold(page, rummy, client):
    """Runs them in their order. `ID` stands for the game that one of them has started."""
    found, game = list(examples(page)), "ID"
    assert found
    for command, documented in found:
        words = shlex.split(command.replace("/games/ID", f"/games/{game}"))
        if words[0] == "curl":
            output = curl(client, words)
            game = json.loads(output)["id"] if command.endswith("/api/games") else game
        else:
            piped = words[1] if words[0] == "echo" else None
            output = rummy(*words[words.index("rummy") + 1 :], input=piped).output
        assert_matches(output, documented)


@pytest.mark.parametrize("page", ["commands.md", "games.md", "http.md", "live.md", "teaching.md"])
def test_examples(page, rummy, client, monkeypatch):
    """Those of boxes and phones need more, and stand with their own tests."""
    monkeypatch.chdir(ROOT)
    assert_examples_hold(page, rummy, client)
