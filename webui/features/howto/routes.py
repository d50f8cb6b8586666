"""The How to play page, and the example game."""

from flask import render_template

from engine import PRESETS, HouseRule, Rules, Ruling
from webui.referee.teaching.example import told_example
from webui.schema.lessons import ExampleGame
from webui.server.web import Feature, feature_blueprint
from webui.words.sentences import ruling_name

blueprint = feature_blueprint("howto")
FEATURE = Feature(blueprint)

#: For each house rule, what holds without it and what holds with it.
_HOUSE_RULES = {
    HouseRule.WRAP: (Ruling.NO_WRAP, Ruling.WRAP),
    HouseRule.OPEN_FIRST: (Ruling.TABLE_IN_OPENING, Ruling.OPEN_FIRST),
    HouseRule.ONE_JOKER: (Ruling.TWO_JOKERS, Ruling.ONE_JOKER),
}


@blueprint.get("/learn/rules")
def page() -> str:
    """Holds the words for every box. The browser knows which is the family's, and shows those."""
    house = {name: [ruling_name(ruling) for ruling in pair] for name, pair in _HOUSE_RULES.items()}
    return render_template("howto/page.html", boxes=list(map(Rules.preset, PRESETS)), house=house)


@blueprint.get("/api/example")
def example() -> ExampleGame:
    return told_example()
