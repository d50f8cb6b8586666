import pytest

from webui.schema.children import UNCHANGED, ChildChange
from webui.schema.lessons import LessonRequest
from webui.schema.parsing import parse
from webui.schema.script_types import FOLDER, declarations
from webui.schema.verdicts import CheckRequest
from webui.words.problems import Problem


def test_the_scripts_types_are_those_of_the_models():
    written = {path: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.d.ts")}
    assert written == declarations(), "Run: python -m webui.schema"


@pytest.mark.parametrize(
    ("model", "fields", "code", "message"),
    [
        (CheckRequest, {"table": 3}, "bad_field", "“table” must be text."),
        (CheckRequest, {"opened": "true"}, "bad_field", "“opened” must be true or false."),
        (CheckRequest, {"opened": 1}, "bad_field", "“opened” must be true or false."),
        (CheckRequest, {"sets": "R1"}, "bad_field", "“sets” must be a list."),
        (CheckRequest, {"sets": {}}, "bad_field", "“sets” must be a list."),
        (CheckRequest, {"sets": [None]}, "bad_field", "“sets[]” must be an object."),
        (CheckRequest, {"sets": [{"tiles": [{}]}]}, "missing_field", "“tile” is missing."),
        (CheckRequest, {"house": [1]}, "bad_field", "“house[]” must be text."),
        (LessonRequest, {"lesson": None}, "missing_field", "“lesson” is missing."),
        (LessonRequest, {"lesson": 1}, "bad_field", "“lesson” must be text."),
        (LessonRequest, {"lesson": "x"}, "bad_field", "“lesson” must be one of: "),
        (LessonRequest, {"lesson": "runs", "seed": True}, "bad_field", "“seed” must be a whole"),
        (LessonRequest, {"lesson": "runs", "seed": 1.0}, "bad_field", "“seed” must be a whole"),
        (ChildChange, {"hint_limit": UNCHANGED}, "bad_field", "“hint_limit” must be from 0 to"),
    ],
)
def test_a_refusal_names_the_field(model, fields, code, message):
    with pytest.raises(Problem) as refusal:
        parse(model, fields)
    assert refusal.value.code == code
    assert refusal.value.message.startswith(message)


def test_null_is_absent_unless_it_means_something():
    assert parse(CheckRequest, {"opened": None, "rules": None}) == CheckRequest()
    assert parse(ChildChange, {"hint_limit": None}).hint_limit is None
    assert parse(ChildChange, {}).hint_limit == UNCHANGED
