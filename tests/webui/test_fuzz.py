"""No input makes a route fail. Routes are found in the app, so new ones are covered too."""

import json
import random

import pytest

GOOD = {
    "table": "R3 J R5 | B7 G7 Y7",
    "before": "B7 G7 Y7",
    "opened": True,
    "rules": "kids",
    "house": ["wrap"],
    "inks": "RBGY",
}
GOOD_SETS = {"sets": [{"tiles": [{"tile": "R3", "sure": False}, {"tile": "J"}], "doubt": "gap"}]}
ODD = [None, True, False, 0, -1, 1e308, 10**30, "", " ", "|", "\0", "\ud800", "{x}", "%s", "R0"]
ODD += ["K13", "J J J J", "R1 | R2", "é" * 500, [], [[]], [None], ["x"], {}, {"tiles": [{}]}]


def mutated(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        copy = value.copy()
        key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if rng.random() < 0.15:
            del copy[key]
        else:
            copy[key] = mutated(copy[key], rng)
        return copy
    if isinstance(value, str) and value and rng.random() < 0.6:
        at = rng.randrange(len(value))
        return value[:at] + rng.choice("RJ1 |,*é\n") + value[at + rng.randrange(2) :]
    return rng.choice(ODD)


def answered(response):
    """The status, once it is known to be an answer or a refusal in the agreed form."""
    assert response.status_code < 500
    if response.status_code >= 400:
        assert response.json["error"]
        assert response.json["message"].encode()
    return response.status_code


@pytest.mark.parametrize("seed", [GOOD, GOOD_SETS])
def test_mutated_checks(client, seed):
    rng, statuses = random.Random(1), set()
    for _ in range(300):
        body = bytearray(json.dumps(mutated(mutated(seed, rng), rng)).encode())
        if rng.random() < 0.15:
            body[rng.randrange(len(body))] = rng.randrange(256)
        headers = {"Accept-Language": rng.choice(["en", "es", "nl"])}
        statuses.add(answered(client.post("/api/check", data=bytes(body), headers=headers)))
    assert statuses == {200, 400}


def test_odd_bodies_on_every_route(app, client):
    rng = random.Random(2)
    paths = [
        rule.rule
        for rule in app.url_map.iter_rules()
        if "POST" in rule.methods and not rule.arguments
    ]
    assert "/api/read" in paths
    for path in paths:
        for value in [*ODD, *(mutated(GOOD, rng) for _ in range(10))]:
            answered(client.post(path, data=json.dumps(value), content_type="application/json"))
        for name in GOOD:
            answered(client.post(path, data={name: json.dumps(rng.choice(ODD))}))
