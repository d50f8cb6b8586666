"""Runs the console examples of docs/reference/teaching.md, in their order."""

from tests.webui.test_examples import assert_matches, curl, examples


def test_examples(rummy, client):
    found = [example.values for example in examples("teaching.md")]
    assert {words[0] for words, _documented in found} == {"rummy", "echo", "curl"}
    for words, documented in found:
        if words[0] == "curl":
            output = curl(client, words)
        else:
            piped = words[1] if words[0] == "echo" else None
            output = rummy(*words[words.index("rummy") + 1 :], input=piped).output
        assert_matches(output, documented)
