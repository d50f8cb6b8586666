"""How far the turns of the likeliest guess can be trusted, going by the other guesses."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from engine._rules.verdicts import Status
from engine.play.events import Played
from engine.play.following.guess import Guess, Turn, size

#: Shares of all belief: a turn is called sure; a play is asked about, and a win held back.
SURE, ASKED = 0.98, 0.75
#: The same for a game's first play: if that is another's, so are all that follow.
ASKED_FIRST = 0.85
#: Turns for which an unclear play is not asked about, since the next few may well clear it up.
PATIENCE = 5


@dataclass(frozen=True, slots=True)
class Followed:
    turn: Turn
    sure: bool
    #: For a play that is worth asking about: whose it may have been.
    candidates: tuple[int, ...] = ()


def disputed(kept: list[Guess], dropped: list[Guess]) -> list[Guess]:
    """A turn does not become sure because the guesses that told it otherwise had to be dropped."""
    others = [(set(_names(one)), one.weight) for one in dropped]

    def marked(turn: Turn, name: object) -> Turn:
        against = sum(weight for names, weight in others if name not in names)
        return replace(turn, muddled=True) if against > 1 - SURE else turn

    return [replace(one, turns=tuple(map(marked, one.turns, _names(one)))) for one in kept]


def weighed(guesses: list[Guess], seated: float) -> list[Followed]:
    """The turns of the first guess, each with how many of the others have it too."""
    belief: dict[object, float] = defaultdict(float)
    #: For each play: the belief that each player made it.
    players: dict[object, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    names = [_names(guess) for guess in guesses]
    for guess, own in zip(guesses, names, strict=True):
        for turn, name in zip(guess.turns, own, strict=True):
            belief[name] += guess.weight
            if isinstance(turn.event, Played):
                players[_play(turn)][turn.event.seat] += guess.weight
    followed, turns, asking = [], guesses[0].turns, False
    for number, (turn, name) in enumerate(zip(turns, names[0], strict=True), 1):
        whose = players[_play(turn)] if isinstance(turn.event, Played) else {}
        least = ASKED if turn.before.table else ASKED_FIRST
        unclear = whose and whose[turn.event.seat] < least * sum(whose.values())
        # One answer mostly clears up the turns that follow.
        due = turn.end.unseen or (len(turns) - number >= PATIENCE and not asking)
        asking = asking or bool(unclear and due)
        verdict = turn.verdict
        allowed = verdict is None or verdict.status is Status.VALID
        sure = seated * belief[name] >= SURE and allowed and not (turn.lost or turn.muddled)
        followed.append(Followed(turn, sure, tuple(sorted(whose)) if unclear and due else ()))
    return followed


def _play(turn: Turn) -> object:
    """Guesses know a play by how many tiles lie there after it. One that adds none is another."""
    return size(turn.end.table), size(turn.end.table) > size(turn.start)


def _names(guess: Guess) -> list[object]:
    """A name for each turn that other guesses share, even if they have a round more before it."""
    before: Counter[object] = Counter()
    names: list[object] = []
    for turn in guess.turns:
        names.append((turn.gist, before[turn.gist]))
        before[turn.gist] += 1
    return names
