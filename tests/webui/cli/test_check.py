import json
import os
import subprocess
import sys

import pytest

LINES = '{"table": "R1 R2 comodín"}\n{"table": "R1 R2"}\n'


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def outcomes(result):
    return [answer.get("error") or answer["status"] for answer in answers(result)]


def test_every_case_of_the_rule_sheet(rummy, shared):
    path = shared / "rules" / "cases.jsonl"
    result = rummy("check", "--batch", path)
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert result.exit_code == 0
    for case, answer in zip(cases, answers(result), strict=True):
        assert (answer["status"], answer["reason"]) == (case["status"], case["reason"]), case
        if "jokers" in case:
            assert answer["sets"][0]["jokers"] == case["jokers"], case


@pytest.mark.parametrize(
    ("arguments", "outcome", "status"),
    [
        (["R1 R2 R3"], "valid", 0),
        (["r1", "r2", "r3"], "valid", 0),
        ([""], "empty", 1),
        (["R9 R10 R1"], "invalid", 1),
        (["R9 R10 R1", "--house", "wrap", "--house", "one-joker"], "valid", 0),
        (["K1 K2 K3", "--inks", "RBKY"], "valid", 0),
        (["K11 K12 K13", "--rules", "classic"], "valid", 0),
        (["R1 R2 R3", "--before", ""], "valid", 0),
        (["R1 R2 R3 R4", "--before", "R1 R2 R3", "--not-opened"], "invalid", 1),
        (["R1 X2"], "unknown_word", 2),
        (["R1", "--rules", "poker"], "unknown_rules", 2),
    ],
)
def test_exit_status(rummy, arguments, outcome, status):
    result = rummy("check", "--json", *arguments)
    assert (outcomes(result), result.exit_code) == ([outcome], status)


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("utf-16-le"),
        LINES.encode("utf-32"),
        LINES.replace("í", "i").encode("cp1252"),
        LINES.replace("\n", "\r\n").encode(),
        LINES.replace("\n", "\r").encode(),
        ("\n" + LINES.replace("\n", "\n \t\n")).encode(),
        LINES.rstrip().encode(),
    ],
)
def test_batch_files_as_people_save_them(rummy, tmp_path, data):
    (tmp_path / "tables").write_bytes(data)
    result = rummy("check", "--batch", tmp_path / "tables")
    assert (outcomes(result), result.exit_code) == (["valid", "invalid"], 0)


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode() + b'{"table": "R1 \x81"}',
        LINES.encode() + '{"table": "R1 R2 comodín"}'.encode("cp1252"),
        LINES.encode("utf-16") + b"{",
        LINES.encode() + b"PK\0",
    ],
)
def test_what_cannot_be_decoded_is_named_by_its_line(rummy, data):
    result = rummy("check", "--batch", "-", input=data)
    assert (outcomes(result), result.exit_code) == (["valid", "invalid", "bad_json"], 2)
    last = answers(result)[-1]
    assert (last["line"], "Save the file as UTF-8" in last["message"]) == (3, True)


def test_a_bad_line_does_not_stop_the_others(rummy):
    bad = ["{", "[]", "{}", '{"table": 3}', '{"table": "", "opened": "no"}', "x" * 300_000]
    result = rummy("check", "--batch", "-", input="\n".join(["", *bad, LINES]))
    codes = ["bad_json", "bad_json", "missing_field", "bad_field", "bad_field", "too_large"]
    assert outcomes(result) == [*codes, "valid", "invalid"]
    assert [answer.get("line") for answer in answers(result)[:6]] == [2, 3, 4, 5, 6, 7]
    assert result.exit_code == 2


def test_a_line_goes_before_the_options(rummy):
    lines = '{"table": "K1 K2 K3"}\n{"table": "K1 K2 K3", "rules": "kids"}'
    result = rummy("check", "--batch", "-", "--rules", "classic", input=lines)
    assert outcomes(result) == ["valid", "invalid"]


def test_a_missing_batch_file(rummy, tmp_path):
    result = rummy("check", "--batch", tmp_path / "none")
    assert (outcomes(result), result.exit_code) == (["no_such_file"], 2)


@pytest.mark.parametrize("arguments", [[], ["R1", "--batch", "-"]])
def test_a_table_or_a_batch(rummy, arguments):
    assert rummy("check", *arguments).exit_code == 2


def test_the_system_language_unless_one_is_named(rummy):
    dutch = {"LANGUAGE": "nl_BE:en"}
    assert "reeks" in rummy("check", "R1 R2 R3", env=dutch).stdout
    assert "secuencia" in rummy("--language", "es", "check", "R1 R2 R3", env=dutch).stdout


def test_typed_text_cannot_steer_the_terminal(rummy):
    assert "\a" not in rummy("check", "R1 \a").stderr


def test_an_old_console_and_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "webui", "check", "--language", "es"]
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    done = subprocess.run([*command, "R1 R2 R3"], capture_output=True, env=environment, check=True)
    assert "+ [R1] [R2] [R3]  ¡Una secuencia!" in done.stdout.decode("cp437")
    # Every command's module is loaded by now, as it is for --help.
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "click" in loaded
    assert not loaded & {"cv2", "numpy", "PIL", "flask", "uvicorn", "pydantic", "pydantic_core"}
