"""What holds for the account of any evening. All is seeded, and the games are kept short."""

from dataclasses import replace
from functools import cache, reduce
from itertools import cycle, pairwise, starmap
from random import Random

import pytest

from engine import Rules, Status, parse_table
from engine.play.account import (
    Accountant,
    Answer,
    Arm,
    Ended,
    Gap,
    Phase,
    PileChanged,
    Sign,
    TableChanged,
    Told,
    account,
)
from engine.play.events import Settings, UnderWay
from engine.play.game import Game, start
from tests.engine.evenings import MEASURED, PERFECT, play_evening

#: Seed, players, box, and whether the deal is in the log.
EVENINGS = [
    (0, 2, "kids-small", False),
    (2, 2, "kids-small", True),
    (3, 3, "kids-small", True),
    (4, 3, "kids", True),
    (5, 4, "kids", False),
]
FAULTS = ("missing", "another's arm", "a false draw", "misread")


@cache
def followed(seed, players, rules, dealt):
    """An evening with the measured errors, and its account after each entry."""
    evening = play_evening(seed, players, MEASURED, rules=rules, dealt=dealt)
    return evening, accounts(evening.game, evening.log)


def accounts(game, log):
    accountant = Accountant(game)
    return [accountant.account(log[: length + 1]) for length in range(len(log))]


def assert_adds_up(game, told):
    """The turns lead from `game` to the account's game, which holds the whole box."""
    assert reduce(Game.apply, (turn.event for turn in told.turns), game) == told.game
    game = told.game
    on_the_table = sum(map(len, game.table))
    assert sum(game.racks) + on_the_table + game.pile - game.overdrawn == len(game.rules.box)
    assert all(0 <= turn.belief <= 1 for turn in told.turns)
    assert (told.phase is Phase.OVER) == bool(game.winners)


def nonsense(random, game, accountant):
    """Accounts of a growing log of senseless entries, with the game that people last told of."""
    log, seconds, players, last = [], 0.0, len(game.racks), random.randint(3, 5)
    for _ in range(10):
        seconds += random.choice((0.1, 3, 20))
        arms = (Arm(random.choice((0.5, -0.5, 0.3j))),) * (random.random() < 0.8)
        last = min(max(last + random.choice((-2, -1, 0, 1, 1, 2)), 0), 10)
        run = " ".join(f"R{number + 1}" for number in range(last))
        table = parse_table(run + random.choice(("", "", "", " B9")))
        now = accountant.account(log).game
        entry = random.choice(
            [
                *[TableChanged(seconds, table, arms)] * 4,
                *[TableChanged(seconds, table, reread=True)] * 2,
                *[PileChanged(seconds, random.choice(list(Sign)), arms, now.pile)] * 3,
                Gap(seconds, 10, turned=random.random() < 0.5),
                Answer(seconds, random.randrange(players)),
                Told(seconds, now.apply(now.recount(0, random.randint(0, 2)))),
                Ended(seconds),
            ]
        )
        game = entry.game if isinstance(entry, Told) else game
        log.append(entry)
        yield game, accountant.account(log)


def spoiled(random, evening, at, how):
    """What is logged in place of the entry at that index."""
    entry = evening.log[at]
    if how == "missing":
        return []
    if how == "another's arm":
        mover = evening.moves[evening.turn_at(entry.seconds)].seat
        others = [arm for seat, arm in enumerate(evening.arms) if seat != mover]
        return [replace(entry, arms=(random.choice(others),))]
    if how == "a false draw":
        arms = (random.choice(evening.arms),)
        return [PileChanged(entry.seconds - 0.5, Sign.TAKEN, arms), entry]
    if isinstance(entry, PileChanged):
        return [replace(entry, sign=random.choice((Sign.TOUCHED, Sign.MIXED)))]
    if not entry.table:
        return [entry]
    *rows, last = entry.table
    return [replace(entry, table=(*rows, (*last[:-1], random.choice(evening.game.rules.box))))]


def spreads(seed, players, rules, tries):
    """For each spoiled entry: how it was, and the turns that went wrong although not beside it.

    Tiles that one play is not seen to lay first show with the next, so that is beside it too.
    """
    evening, random = play_evening(seed, players, PERFECT, rules=rules), Random(seed)
    accountant, moves = Accountant(evening.game), evening.moves
    places = sorted(random.sample(range(2, len(evening.log) - 1), tries), reverse=True)
    for at, how in zip(places, cycle(FAULTS)):
        turn = evening.turn_at(evening.log[at].seconds)
        next_play = [n for n in range(turn + 1, len(moves)) if moves[n].kind == "played"][:1]
        log = [*evening.log[:at], *spoiled(random, evening, at, how), *evening.log[at + 1 :]]
        judged = turn + 2 * players
        if judged + 1 < len(moves):
            log = [entry for entry in log if entry.seconds < evening.begun[judged + 1]]
        missed, _ = evening.mistakes(accountant.account(log))
        yield how, {n for n in missed if n < judged} - {turn - 1, turn, turn + 1, *next_play}


def with_a_round_unseen(evening):
    """The log with a gap in place of the first round in which everybody drew."""
    players, kinds = len(evening.arms), [move.kind for move in evening.moves]
    first = next(n for n in range(players, len(kinds)) if {*kinds[n : n + players]} == {"drew"})
    since, until = evening.begun[first], evening.begun[first + players]
    before = [entry for entry in evening.log if entry.seconds < since]
    after = [entry for entry in evening.log if entry.seconds > until]
    return [*before, Gap(until, until - since), *after]


def crowned_wrongly(evening, log, told):
    """The times at which the winners so far were not those of the game, or it was still on."""
    last = evening.begun[-1]
    return [
        entry.seconds
        for entry, one in zip(log, told, strict=True)
        if one.game.winners and (one.game.winners != evening.end.winners or entry.seconds < last)
    ]


@pytest.mark.parametrize("which", EVENINGS, ids=str)
def test_tiles_are_conserved_all_evening(which):
    evening, told = followed(*which)
    for one in told:
        assert_adds_up(evening.game, one)


@pytest.mark.parametrize("seed", range(40))
def test_tiles_are_conserved_whatever_the_log_holds(seed):
    random = Random(seed)
    racks = random.choice([(1, 2), (2, 1, 3), (20, 19), None])
    opened = racks and (True,) * len(racks)
    now = racks and UnderWay(table=parse_table("R1 R2 R3"), racks=racks, opened=opened)
    rules, players = Rules.preset("kids-small"), len(racks or "AB")
    first = start(Settings(rules=rules, players=players, under_way=now))
    for game, told in nonsense(random, first, Accountant(first)):
        assert_adds_up(game, told)


@pytest.mark.parametrize("which", EVENINGS, ids=str)
def test_settled_turns_never_change(which):
    for earlier, later in pairwise(followed(*which)[1]):
        assert later.turns[: earlier.settled] == earlier.turns[: earlier.settled]


@pytest.mark.parametrize(("seed", "players"), [(6, 2), (7, 3)])
def test_a_camera_that_makes_no_mistake_gives_the_game_as_it_was(seed, players):
    evening = play_evening(seed, players, PERFECT, rules="kids-small")
    told = account(evening.game, evening.log)
    assert (evening.mistakes(told), told.game) == (([], []), evening.end)


def test_nearly_all_turns_are_right_under_the_measured_errors():
    finals = [(evening, told[-1]) for evening, told in starmap(followed, EVENINGS)]
    turns = sum(len(evening.moves) for evening, _ in finals)
    missed = sum(len(evening.mistakes(told)[0]) for evening, told in finals)
    sure = sum(told.is_sure(one) for evening, told in finals for one in evening.mistakes(told)[1])
    verdicts = [turn.verdict for _, told in finals for turn in told.turns if turn.verdict]
    assert missed <= 0.05 * turns
    assert sure <= 0.02 * turns
    assert not any(verdict.status is Status.INVALID for verdict in verdicts)


def test_one_wrong_or_missing_entry_seldom_changes_more_than_the_turns_beside_it():
    games = [(6, 2), (7, 3), (9, 2)]
    far = [far for game in games for _, far in spreads(*game, "kids-small", tries=8)]
    assert sum(map(bool, far)) <= 0.1 * len(far)


@pytest.mark.parametrize("which", EVENINGS, ids=str)
def test_nobody_is_crowned_wrongly_under_the_measured_errors(which):
    evening, told = followed(*which)
    assert crowned_wrongly(evening, evening.log, told) == []


@pytest.mark.parametrize(("seed", "players"), [(0, 2), (6, 2)])
def test_nobody_wins_on_a_count_that_a_gap_has_put_in_doubt(seed, players):
    evening = play_evening(seed, players, PERFECT, rules="kids-small")
    log = with_a_round_unseen(evening)
    told = accounts(evening.game, log)
    assert crowned_wrongly(evening, log, told) == []
    assert told[-1].game == evening.end
