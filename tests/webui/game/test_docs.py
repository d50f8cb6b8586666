"""Runs the examples in docs/reference/games.md, in their order, on one game."""

import json

from tests.webui.test_examples import assert_matches, curl, examples


def test_examples(client):
    (start, documented), *rest = (example.values for example in examples("games.md"))
    created = curl(client, start)
    assert_matches(created, documented)
    for words, documented in rest:
        with_id = [word.replace("/ID", "/" + json.loads(created)["id"]) for word in words]
        assert_matches(curl(client, with_id), documented)
