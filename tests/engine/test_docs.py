import doctest
from pathlib import Path

import engine

PAGE = Path(__file__).resolve().parents[2] / "docs" / "reference" / "rules.md"


def test_examples_run():
    result = doctest.testmod(engine)
    assert result.attempted
    assert not result.failed


def test_every_reason_and_ruling_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in (*engine.Reason, *engine.Ruling) if f"`{name}`" not in page] == []
