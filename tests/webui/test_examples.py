"""Runs the console examples in the docs. In their output, … stands for any text."""

import json
import re
import shlex
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[2]


def examples(name):
    text = (ROOT / "docs" / "reference" / name).read_text(encoding="utf-8")
    return [
        pytest.param(shlex.split(command), output, id=command[:60])
        for block in re.findall(r"^```console\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    ]


def assert_matches(output, documented):
    pattern = ".*".join(map(re.escape, " ".join(documented.split()).split("…")))
    assert re.fullmatch(pattern, " ".join(output.split())), output


@pytest.mark.parametrize(("words", "documented"), examples("commands.md"))
def test_command(rummy, monkeypatch, words, documented):
    monkeypatch.chdir(ROOT)
    piped = words[1] if words[0] == "echo" else None
    assert_matches(rummy(*words[words.index("rummy") + 1 :], input=piped).output, documented)


def curl(client, words, folder=ROOT):
    """What a curl command prints, with the files that it names in `folder`."""
    _curl, *options, url = words
    form, body, method = {}, None, "GET"
    for option, value in zip(options[::2], options[1::2], strict=True):
        if option == "-X":
            method = value
        elif option == "-d":
            body = value
        elif "=@" in value:
            name, path = value.split("=@")
            form[name] = (BytesIO((folder / path).read_bytes()), Path(path).name)
        else:
            form.update([value.split("=")])
    if options and "-X" not in options:
        method = "POST"
    address = urlsplit(url)
    response = client.open(
        address.path, method=method, query_string=address.query, data=form or body
    )
    return json.dumps(json.loads(response.data), ensure_ascii=False)


@pytest.mark.parametrize(("words", "documented"), examples("http.md"))
def test_curl(client, words, documented):
    assert_matches(curl(client, words), documented)
