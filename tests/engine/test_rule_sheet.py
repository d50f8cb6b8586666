"""The rule sheet's examples and edge cases, which are kept beside the project."""

import json
from pathlib import Path

import pytest

from engine import Rules, judge_table, judge_turn, parse_table

CASES = Path(__file__).resolve().parents[3] / "shared" / "rules" / "cases.jsonl"
LINES = CASES.read_text(encoding="utf-8").splitlines() if CASES.exists() else ["{}"]


@pytest.mark.skipif(not CASES.exists(), reason="../shared/rules/cases.jsonl is not in this clone")
@pytest.mark.parametrize("case", [json.loads(x) for x in LINES], ids=lambda c: c.get("about"))
def test_case_gets_its_answer(case):
    rules, table = Rules.preset(case["rules"]), parse_table(case["table"])
    if "before" in case:
        verdict = judge_turn(parse_table(case["before"]), table, rules, opened=case["opened"])
    else:
        verdict = judge_table(table, rules)
    assert (verdict.status, verdict.reason) == (case["status"], case["reason"])
    if "jokers" in case:
        assert [list(map(str, tiles)) for tiles in verdict.sets[0].jokers] == case["jokers"]
