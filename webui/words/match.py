"""What the referee says while it plays against a child."""

from engine import Kind
from engine.play.deal import SMALL_HAND
from engine.play.events import Drew, Passed
from engine.play.match import CHILD, COMPUTER, Cue, Match, Situation
from engine.play.story import Tactic
from webui.words.i18n import _, ngettext
from webui.words.sentences import fault_sentence, tile_name


def purpose_sentence(purpose: Tactic | Kind | None) -> str:
    if purpose is None:
        return ""
    sentences: dict[Tactic | Kind, str] = {
        Kind.GROUP: _("I lay a group."),
        Kind.RUN: _("I lay a run."),
        Tactic.ADD: _("I add to a set."),
        Tactic.RECOMBINE: _("I borrow a tile."),
        Tactic.SPLIT: _("I split a run."),
        Tactic.FREE_JOKER: _("I free the joker."),
    }
    return sentences[purpose]


def sentence(situation: Situation) -> str:
    match = situation.match
    match situation.cue:
        case Cue.YOUR_TURN:
            return f"{_last_turn(match)} {_your_turn(match)}".strip()
        case Cue.UNDER_WAY:
            return _("Take your time.")
        case Cue.MAY_END:
            return _("That works! Play more, or tap the yellow button.")
        case Cue.REFUSED:
            assert situation.verdict
            return fault_sentence(situation.verdict, match.rules)
        case Cue.OVER:
            return _result(match)
        case Cue.LOOK_AGAIN:
            return _("Wait! Look at your tiles once more.")
        case Cue.NOT_YOURS:
            tile = tile_name(situation.steps[0].step.tile)
            return _(
                "That tile is mine, and it is your turn. Put {tile} back in my place.", tile=tile
            )
        case Cue.DEAL if match.small_hand:
            return _(
                "Clear the table. By our house rule you take {own} tiles, where I cannot see them. "
                "Lay {n} face up in my place.",
                own=SMALL_HAND,
                n=match.rules.hand,
            )
        case Cue.DEAL:
            return _(
                "Clear the table. Take {n} tiles where I cannot see them, "
                "and lay {n} face up in my place.",
                n=match.rules.hand,
            )
        case Cue.UNSURE:
            return _("I cannot see these tiles well. Please move them a little.")
        case Cue.COUNT:
            return ngettext(
                "I should have {n} tile in my place. Can you find it?",
                "I should have {n} tiles in my place. Can you count them?",
                match.game.racks[COMPUTER],
            )
        case Cue.DRAW:
            return _("I cannot play. Please draw a tile for me, and lay it face up in my place.")
        case Cue.MOVE | Cue.WRONG_MOVE:
            return _request(situation)


def _last_turn(match: Match) -> str:
    last = match.events[-1] if match.events else None
    if last is None and match.small_hand and match.deal:
        return _("By our house rule, you start with {n} tiles.", n=SMALL_HAND)
    if isinstance(last, Passed):
        return _("I pass.")
    return _("I drew a tile.") if isinstance(last, Drew) and match.deal else ""


def _your_turn(match: Match) -> str:
    game = match.game
    if not game.pile:
        return _("Your turn! Play, or pass.")
    if game.opened[CHILD]:
        return _("Your turn! Play, or draw a tile.")
    if points := match.rules.opening_points:
        return _("Your turn! Open with {n} points, or draw a tile.", n=points)
    return _("Your turn! Open with a set, or draw a tile.")


def _request(situation: Situation) -> str:
    (one,) = situation.steps
    tile = tile_name(one.step.tile)
    if one.step.target is None:
        return _("Thank you, but I meant another tile. Put {tile} back in my place.", tile=tile)
    is_wrong = situation.cue is Cue.WRONG_MOVE
    opening = _("Nearly! Let me show you again.") if is_wrong else purpose_sentence(one.purpose)
    return " ".join([opening, _("Please move {tile} along the arrow.", tile=tile)]).strip()


def _result(match: Match) -> str:
    winners = match.game.winners
    if len(winners) > 1:
        return _("We share the win!")
    return _("You win!") if winners == (CHILD,) else _("I won this one. Good game!")
