import pytest

from webui.referee.following import live


@pytest.fixture
def clock(monkeypatch):
    clock = [0]
    monkeypatch.setattr(live, "monotonic", lambda: clock[0])
    return clock
