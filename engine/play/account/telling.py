"""The account of a game: the likeliest guess, with the doubts that the others cast on it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import attrgetter

from engine._rules.tiles import Table
from engine._rules.verdicts import Reason, Status, Verdict
from engine.play import hearing
from engine.play.account.guesses import Guesses, merged
from engine.play.account.log import Answer, Entry
from engine.play.account.quarrels import quarrels_in
from engine.play.account.seats import Seat
from engine.play.account.turns import Guess, Phase, Quarrel, Turn, ended, finished
from engine.play.events import Played
from engine.play.game import Game
from engine.play.hearing import Ask
from engine.play.prefix import common_prefix
from engine.play.sameness import same_table

#: Beliefs: from which a turn is sure, below which a play is asked about, and that a winner needs.
SURE, ASKED, WINS = 0.95, 0.75, 0.9
#: The belief from which it is worth asking a player whether they are out.
MAYBE_OUT = 0.03
#: Draws that went unseen at the pile before it is said to be out of view.
OUT_OF_VIEW = 2
#: Draws that fit the small box before the chosen one is doubted.
OTHER_BOX = 3
#: Entries from the end of a log within which a change costs an `Accountant` little.
REVISED = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    phase: Phase
    #: Since people last told how the game stands. The first `settled` can no longer change.
    turns: tuple[Turn, ...]
    settled: int
    #: After those turns. It has a winner only if the count is not in doubt.
    game: Game
    #: The arms that have come from each seat. None, as long as no tile shows that a game is on.
    seats: tuple[Seat, ...]
    #: Who has begun to lay tiles, and the verdict on that so far.
    under_way: int | None
    verdict: Verdict | None
    #: The table as it lies, if it is sure that all that is new on it is of the turn under way.
    laid: Table | None
    #: The places in `turns` of the plays of which people should be asked whose they were.
    asked: tuple[int, ...]
    #: Who is out after all, if a draw too many was counted.
    maybe_out: int | None
    #: While the racks need counting, after a gap: how many tiles each is thought to hold.
    lost_count: tuple[int, ...] | None
    pile_out_of_view: bool
    #: The backs in view fit the small box, and not the chosen one.
    small_box: bool
    #: The table has been swept, and is yet to be built again.
    upset: bool
    quarrels: tuple[Quarrel, ...]

    def is_sure(self, turn: Turn) -> bool:
        return turn.belief >= SURE and not (turn.verdict and turn.verdict.status is Status.UNSURE)

    def answer_to(self, question: hearing.Question, table: Table) -> hearing.Answer | None:
        """What people need not be asked about a tap that shows this table, as it was seen."""
        seat = self.game.to_play
        if self.laid is None or question.game != self.game or not same_table(self.laid, table):
            return None
        if question.ask in (Ask.WHO_PLAYED, Ask.WHOSE_FAULT):
            return hearing.Answer(seat=seat)
        if question.ask in (Ask.DREW, Ask.WHICH_TILES) and question.seat == seat:
            is_good = self.verdict and self.verdict.status is Status.VALID
            return hearing.Answer(yes=False, places=question.places) if is_good else None
        return None


def account(game: Game, log: Sequence[Entry]) -> Account:
    """What happened from `game` on. The entries may come in any order."""
    return Accountant(game).account(log)


class Accountant:
    """Gives what `account` does, but works out again only what follows a change to the log."""

    def __init__(self, game: Game) -> None:
        self._start = Guesses.of(game)
        self._log: list[Entry] = []
        #: The guesses after each of the last entries.
        self._after: deque[Guesses] = deque(maxlen=REVISED)

    def account(self, log: Sequence[Entry]) -> Account:
        ordered = _in_order(log)
        same = common_prefix(ordered, self._log)
        kept = max(len(self._after) - (len(self._log) - same), 0)
        self._after = deque(islice(self._after, kept), REVISED)
        guesses = self._after[-1] if kept else self._start
        for entry in ordered[same if kept else 0 :]:
            self._after.append(guesses := guesses.after(entry))
        self._log = ordered
        return _told(guesses)


def _in_order(log: Sequence[Entry]) -> list[Entry]:
    """An answer comes after what it is about, which has the same time."""
    answers = [entry for entry in log if type(entry) is Answer]
    others = [entry for entry in log if type(entry) is not Answer]
    return sorted(others + answers, key=attrgetter("seconds"))


def _told(guesses: Guesses) -> Account:
    seconds = guesses.seconds or 0
    views = [finished(one, seconds) for one in guesses.all]
    if views[0].blind_play:  # nobody will be seen to end that turn, so it is asked about at once
        views = [ended(one, seconds) if one.blind_play else one for one in views]
    out = _belief_in_winners(views)
    winners = max(out, key=out.__getitem__, default=())
    unseen_plays = (one.inferred and one.verdict for one in guesses.settled + views[0].turns)
    is_won = out.get(winners, 0) >= WINS and not (guesses.lost and any(unseen_plays))
    best = next((view for view in views if is_won and view.game.winners == winners), views[0])
    best = merged([best, *(view for view in views if view is not best)])
    if best.before_the_end and not is_won:
        best = replace(best.before_the_end, turns=best.turns[:-1])
    turns, players = guesses.settled + best.turns, len(best.seats)
    playing = best.phase is Phase.PLAYING
    changed = playing and not same_table(best.game.table, best.lying.table)
    verdict = best.verdict if changed else None
    unseen = [sign for sign in best.draws if not guesses.backs and best.game.pile]
    return Account(
        phase=best.phase,
        turns=turns,
        settled=len(guesses.settled),
        game=best.game,
        seats=best.seats if guesses.backs or best.game.table else ((),) * players,
        under_way=best.game.to_play if playing and best.has_laid else None,
        verdict=None if verdict and verdict.reason is Reason.NOTHING_PLAYED else verdict,
        laid=best.lying.table
        if not guesses.lost and _belief_in_laying(views, best) >= SURE
        else None,
        asked=tuple(
            number
            for number, turn in enumerate(turns)
            if turn.belief < ASKED and isinstance(turn.event, Played) and not guesses.lost
            if turn.seconds > guesses.vouched
            if turn.inferred or len(turns) - number > players
        ),
        maybe_out=winners[0] if not is_won and out.get(winners, 0) >= MAYBE_OUT else None,
        lost_count=tuple(max(n, 0) for n in best.held) if guesses.lost and not is_won else None,
        pile_out_of_view=len(unseen) >= OUT_OF_VIEW,
        upset=guesses.upset,
        quarrels=quarrels_in(guesses.settled, guesses.all, guesses.fouls),
        small_box=guesses.like_the_small_box >= OTHER_BOX,
    )


def _belief_in_laying(views: Sequence[Guess], best: Guess) -> float:
    """That the one whom `best` has to play was seen to lay tiles, and has not drawn."""
    return sum(
        view.weight
        for view in views
        if view.phase is Phase.PLAYING and view.game == best.game and view.hands is not None
        if view.has_laid and view.lying.arms and not (view.drew or view.missed)
    )


def _belief_in_winners(views: Sequence[Guess]) -> dict[tuple[int, ...], float]:
    out: dict[tuple[int, ...], float] = {}
    for view in views:
        if winners := view.game.winners:
            out[winners] = out.get(winners, 0) + view.weight
    return out
