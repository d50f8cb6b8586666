from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import webui
from webui.words import i18n

PACKAGE = Path(webui.__file__).parent
OTHER_LANGUAGES = [code for code in i18n.LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def used():
    """Every sentence in the Python, the templates and the scripts, with a file that uses it."""
    found = extract_from_dir(
        PACKAGE,
        [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"), ("**.js", "javascript")],
        {"**.html": {"silent": "false"}, "**.js": {"template_string": True, "jsx": False}},
        keywords={"_": None, "ngettext": (1, 2)},
    )
    return {
        sentence: file
        for file, _line, message, *_rest in found
        for sentence in ([message] if isinstance(message, str) else message)
    }


def placeholders(sentence):
    return {name for _text, name, *_format in Formatter().parse(sentence) if name}


def test_sentences_are_found_in_every_kind_of_source(used):
    assert {Path(file).suffix for file in used.values()} == {".py", ".html", ".js"}


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_no_sentence_is_missing(used, code):
    missing = [
        f'#: {file}\nmsgid "{sentence}"\nmsgstr ""\n'
        for sentence, file in used.items()
        if sentence not in i18n.catalogue(code)
    ]
    assert not missing, "\n".join([f"Add to the feature's locale/{code}.po:", *missing])


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_no_translation_is_left_over(used, code):
    assert i18n.catalogue(code).keys() - used.keys() == set()


@pytest.mark.parametrize("code", OTHER_LANGUAGES)
def test_catalogues_agree_and_keep_placeholders(code):
    for path in i18n.catalogue_files(code):
        for english, translated in i18n.read_catalogue(path):
            assert translated == i18n.catalogue(code).get(english), f"differs from {path}"
            # A singular may spell its number out.
            assert placeholders(translated) | {"n"} == placeholders(english) | {"n"}, english


@pytest.mark.parametrize(
    ("accepted", "cookie", "word"),
    [
        ("es-MX,en;q=0.8", None, "grupo"),
        ("fr,nl-BE;q=0.7,en;q=0.5", None, "groep"),
        ("fr", None, "group"),
        ("nl;q=0", None, "group"),
        ("es", "nl", "groep"),
        ("es", "xx", "grupo"),
    ],
)
def test_the_switch_goes_before_the_browser(client, accepted, cookie, word):
    if cookie:
        client.set_cookie("language", cookie)
    headers = {"Accept-Language": accepted}
    verdict = client.post("/api/check", json={"table": "R1 B1 G1"}, headers=headers).json
    assert word in verdict["sets"][0]["message"]


def test_braces_in_a_value_stay_text():
    assert i18n._("{name} is empty.", name="{x}.jpg") == "{x}.jpg is empty."
