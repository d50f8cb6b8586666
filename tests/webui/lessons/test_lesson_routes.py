import pytest

from engine import PRESETS, Reason, Rules, Tile, format_table, judge_table, parse_table
from engine.teaching.lessons import KINDS, Lesson, lesson_for
from webui.referee.teaching.tasks import key_from
from webui.words.lessons import mistake_name


def start(client, lesson, **fields):
    return client.post("/api/lessons", json={"lesson": lesson, "seed": 5, **fields}).json["tasks"]


def answer(client, task, **fields):
    return client.post("/api/lessons/answers", json=task["key"] | fields).json


def solution(task, rules="kids"):
    found = key_from(task["key"]).task(Rules.preset(rules)).solution
    if isinstance(found, bool):
        return {"yes": found}
    return {"tile": str(found)} if isinstance(found, Tile) else {"table": format_table(found)}


@pytest.mark.parametrize("rules", PRESETS)
def test_every_lesson_sets_each_of_its_kinds_and_takes_their_solutions(client, rules):
    for lesson in Lesson:
        tasks = start(client, lesson, rules=rules)
        assert {task["key"]["kind"] for task in tasks} == set(KINDS[lesson])
        for task in tasks:
            mark = answer(client, task, rules=rules, **solution(task, rules))
            assert mark["right"]
            assert mark["message"].startswith("Well done!")


def finish_on(day, client, monkeypatch, **fields):
    monkeypatch.setattr("webui.storage.children.store.today", lambda: f"2030-01-{day:02}")
    client.post("/api/lessons/stars", json={"lesson": "runs", "slips": 0} | fields)
    return client.get("/api/children").json["children"][0]["mastered"]


def test_mastery_needs_all_stars_on_two_days(client, monkeypatch):
    child = client.post("/api/children", json={"name": "Fox"}).json["id"]
    for day, slips, mastered in [(1, 0, []), (1, 0, []), (2, 1, []), (9, 0, ["runs"])]:
        assert finish_on(day, client, monkeypatch, child=child, slips=slips) == mastered


def test_a_mistake_comes_round_until_it_is_got_right_twice(client, monkeypatch):
    child = client.post("/api/children", json={"name": "Fox"}).json["id"]
    make = start(client, "runs")[0]
    answer(client, make, child=child, table="B6 B7 B9")
    answer(client, make, child=child, table="R1 B2 R3", first_try=False)
    for day in (1, 2):
        finish_on(day, client, monkeypatch, child=child)

    for first_try in (False, True, True):
        assert client.get("/api/children").json["children"][0]["mastered"] == []
        *own, review = start(client, "split", child=child)
        assert (len(own), judge_table(parse_table(review["table"])).reason) == (3, Reason.GAP)
        answer(client, review, child=child, first_try=first_try, **solution(review))

    assert len(start(client, "split", child=child)) == 3
    (stored,) = client.get("/api/children").json["children"]
    assert stored["mastered"] == ["runs"]
    assert [(one["reason"], one["made"]) for one in stored["mistakes"]] == [("gap", 1)]


def test_a_mistake_waits_for_its_own_lesson(client):
    child = client.post("/api/children", json={"name": "Fox"}).json["id"]
    answer(client, start(client, "groups")[0], child=child, table="B6 B7 B9")
    assert [len(start(client, name, child=child)) for name in ("groups", "runs")] == [4, 5]


def test_every_mistake_that_is_stored_has_a_name():
    assert all(mistake_name(reason) for reason in Reason if lesson_for(reason))


def test_a_fix_uses_only_the_tiles_of_the_task(client):
    for seed in range(0, 80, 4):
        mend = start(client, "runs", seed=seed)[3]
        fix = answer(client, mend, table=mend["table"])["verdict"]["sets"][0]["fix"]
        assert set(fix["add"]) <= set(mend["rack"].split())
        assert answer(client, mend, table=" ".join(fix["tiles"]))["right"]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"lesson": "chess"}, "lesson"),
        ({"lesson": "split"}, "kind"),
        ({"mistake": "oops"}, "mistake"),
        ({"seed": "7"}, "seed"),
        ({"kind": "is_set"}, "yes"),
        ({"tile": "R1 R2"}, "R1 R2"),
        ({"tile": None}, "table"),
        ({"child": 10**30}, "child"),
    ],
)
def test_a_bad_answer_names_its_cause(client, fields, named):
    good = {"lesson": "runs", "kind": "missing", "seed": 1, "tile": "R1"}
    response = client.post("/api/lessons/answers", json=good | fields)
    assert 400 <= response.status_code < 500
    assert named in response.json["message"]


def test_any_table_under_the_camera_gets_a_mark(client):
    for lesson in Lesson:
        for task in start(client, lesson):
            for table in ("", "J", "K13 R1", "R1 R1 R1", "J J J", "R1 R2 R3 B8 G8 Y8 | Y1"):
                assert answer(client, task, table=table, yes=True)["message"]


def test_a_set_that_is_hard_to_see_is_never_called_wrong(client):
    def look(sure):
        tiles = [{"tile": "R1"}, {"tile": "R2"}, {"tile": "R4", "sure": sure}]
        body = start(client, "runs")[0]["key"] | {"sets": [{"tiles": tiles}]}
        return client.post("/api/lessons/looks", json=body).json

    assert look(sure=False) == {"mark": None, "unclear": [0]}
    assert look(sure=True)["mark"]["verdict"]["reason"] == "gap"


@pytest.mark.parametrize("options", [{}, {"rules": "classic", "house": ["wrap"]}])
def test_a_puzzle_takes_its_own_solution_and_not_half_of_it(client, options):
    name = {"level": 4, "seed": 11} | options
    puzzle = client.post("/api/puzzles", json=name).json
    assert puzzle == client.post("/api/puzzles", json=name).json
    for table, right in ((puzzle["solution"], True), (puzzle["table"], False)):
        mark = client.post("/api/puzzles/answers", json=name | {"table": table}).json
        assert mark["right"] is right


def test_a_puzzle_with_real_tiles_is_marked_once_they_are_an_answer(client):
    def look(table):
        sets = [{"tiles": [{"tile": tile} for tile in row.split()]} for row in table.split("|")]
        return client.post("/api/puzzles/looks", json=name | {"sets": sets}).json["mark"]

    name = {"level": 3, "seed": 7}
    puzzle = client.post("/api/puzzles", json=name).json
    assert look(f"{puzzle['table']} | {puzzle['rack']}") is None
    assert look(f"{puzzle['solution']} | J")["right"]


@pytest.mark.parametrize("level", [0, 6, "3", True, None])
def test_a_bad_level_is_named(client, level):
    response = client.post("/api/puzzles", json={"level": level})
    assert response.status_code == 400
    assert "level" in response.json["message"]


def test_the_puzzles_level_is_the_childs_own(client):
    fox, _owl = (client.post("/api/children", json={"name": n}).json["id"] for n in ("Fox", "Owl"))
    levels = [client.post("/api/puzzles/outcomes", json={"child": fox}).json for _ in range(3)]
    assert levels == [
        {"level": 1},
        {"level": 1},
        {"level": 2, "message": "Hooray! You have reached level 2!"},
    ]
    assert [one["puzzle_level"] for one in client.get("/api/children").json["children"]] == [2, 1]
