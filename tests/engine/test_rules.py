import pytest

from engine import HouseRule, Rules, RulesError, judge_table, parse_table


@pytest.mark.parametrize(
    ("name", "tiles", "hand", "players"),
    [("kids", 82, 9, 4), ("kids-small", 42, 9, 3), ("classic", 106, 14, 4)],
)
def test_preset_is_its_box(name, tiles, hand, players):
    rules = Rules.preset(name)
    assert (len(rules.box), rules.hand, rules.max_players) == (tiles, hand, players)


def test_kids_rules_with_the_inks_of_a_classic_box():
    rules = Rules.preset(inks="rbky")
    assert judge_table(parse_table("K1 K2 K3"), rules).status == "valid"
    assert judge_table(parse_table("G1 G2 G3"), rules).reason == "not_in_box"


def test_rules_are_rebuilt_from_name_house_and_inks():
    rules = Rules.preset("classic", house=["wrap", "one-joker"], inks="GRBY")
    assert rules.house == {HouseRule.WRAP, HouseRule.ONE_JOKER}
    assert Rules.preset(rules.name, house=rules.house, inks=rules.inks) == rules


@pytest.mark.parametrize(
    ("options", "code", "word"),
    [
        ({"name": "poker"}, "unknown_rules", "poker"),
        ({"name": ["kids"]}, "unknown_rules", "['kids']"),
        ({"house": ["wrap", "cheat"]}, "unknown_house_rule", "cheat"),
        ({"inks": "RBG"}, "bad_inks", "RBG"),
        ({"inks": "RBGG"}, "bad_inks", "RBGG"),
        ({"inks": "RBGYK"}, "bad_inks", "RBGYK"),
        ({"inks": "RBGX"}, "bad_inks", "RBGX"),
    ],
)
def test_unknown_name_is_named(options, code, word):
    with pytest.raises(RulesError) as caught:
        Rules.preset(**options)
    assert (caught.value.code, caught.value.word) == (code, word)
    assert word in str(caught.value)
