"""The rules of the game. Pure: no I/O, no pixels, no sentences.

>>> judge_table(parse_table("R3 J R5 | B7 G7 B7"), Rules.preset("kids")).reason
<Reason.REPEATED_COLOUR: 'repeated_colour'>

What `__all__` names is public. The submodules serve this project's own pages and may change.
"""

from engine._rules.errors import InputError, ParseError, RulesError
from engine._rules.notation import MAX_TILES, format_table, format_tiles, parse_table, parse_tiles
from engine._rules.rules import PRESETS, HouseRule, Rules
from engine._rules.sets import judge_set
from engine._rules.tables import judge_table
from engine._rules.tiles import JOKER, Ink, Place, Table, Tile, Tiles
from engine._rules.turns import judge_turn
from engine._rules.verdicts import Kind, Reason, Ruling, SetVerdict, Status, Verdict
from engine._solver.best import Move, PositionError, best_move

__all__ = [
    "JOKER",
    "MAX_TILES",
    "PRESETS",
    "HouseRule",
    "Ink",
    "InputError",
    "Kind",
    "Move",
    "ParseError",
    "Place",
    "PositionError",
    "Reason",
    "Rules",
    "RulesError",
    "Ruling",
    "SetVerdict",
    "Status",
    "Table",
    "Tile",
    "Tiles",
    "Verdict",
    "best_move",
    "format_table",
    "format_tiles",
    "judge_set",
    "judge_table",
    "judge_turn",
    "parse_table",
    "parse_tiles",
]
