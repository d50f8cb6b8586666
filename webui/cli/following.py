"""The work of `rummy follow`, apart from the command so that other commands start without it."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from zipfile import is_zipfile

import click

from engine.play.account import Ended, Told, seats_of
from engine.play.events import Drew, Passed, Played, Settings, UnderWay, kind_of
from vision import REVISED_FOR, Layout, Photo, Reader, Watcher
from webui.cli.console import Exit, print_json, printable
from webui.cli.files import check_opens
from webui.cli.follow_video import DrawnVideo
from webui.cli.video import camera_number, watched
from webui.referee.following.entries import arm_of
from webui.referee.following.game import FollowedGame
from webui.referee.following.live import notices
from webui.referee.following.saved_game import SavedGame
from webui.referee.game import history
from webui.referee.game.setups import checked_name
from webui.referee.game.views import game_answer
from webui.referee.settings.options import box_of, rules_of
from webui.referee.teaching.faces import PICTURES
from webui.schema.tables import Options
from webui.storage.games.records import Player, Record, Setup, new_record
from webui.words.games import game_errors_worded, winners_sentence
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds of video between looks at the account.
TELL_EVERY = 2.0


def follow(
    source: str, players: str | None, draw: Path | None, options: Options, as_json: bool
) -> int:
    """Prints the game, and gives the exit status."""
    saved = _saved_game(source)
    if saved:
        was = saved.manifest
        options = replace(options, rules=was.rules, house=was.house, inks=was.inks)
        players = players or ",".join("ABCD"[: len(was.racks)])
        record = _new_game(players, options, was.first, was.under_way)
    else:
        record = _new_game(players, options)
    if draw and (saved or (draw.exists() and Path(source).exists() and draw.samefile(source))):
        raise Problem("bad_field", _("--draw needs a video or a camera, and another file's name."))
    read = partial(Reader(threads=1).read, inks=record.game.rules.inks, box=box_of(options))
    game, trouble = saved.replayed(record, read) if saved else FollowedGame(record), None
    report = _Report(game, record.game.to_play, as_json)
    if not saved:
        trouble = _film(source, read, game, report, DrawnVideo(draw, record) if draw else None)
    game.weigh(more=[Ended(max((one.seconds for one in game.log), default=0))])
    report.end(trouble)
    return Exit.UNUSABLE if trouble and trouble.code != "ended_early" else Exit.VALID


def _film(
    source: str,
    read: Callable[[Photo], Layout],
    game: FollowedGame,
    report: "_Report",
    drawn: DrawnVideo | None,
) -> Problem | None:
    """Follows until the game is won or the pictures stop, and gives what was wrong with them."""
    watcher, told = Watcher(), -math.inf
    try:
        with suppress(KeyboardInterrupt):
            for seconds, _photo, sight, _started in watched(source, read, watcher):
                game.see(sight)
                game.note_reaches(sight)
                if drawn:
                    drawn.add(seconds, watcher, game.log)
                if seconds - told >= TELL_EVERY:
                    told = seconds
                    game.weigh(until=seconds - REVISED_FOR)
                    report.settled(game.account.settled)
                    if game.account.game.winners:
                        game.weigh()
                        if game.account.game.winners:
                            break
    except Problem as problem:
        if not game.log or problem.code == "unwritable":
            raise
        return problem
    finally:
        if drawn:
            drawn.close()
    return None


def _saved_game(source: str) -> SavedGame | None:
    if camera_number(source) is not None:
        return None
    check_opens(source)
    is_saved = source.endswith(".zip") or (Path(source).is_file() and is_zipfile(source))
    return SavedGame(Path(source)) if is_saved else None


def _new_game(
    players: str | None, options: Options, first: int = 0, under_way: UnderWay | None = None
) -> Record:
    if not players:
        raise Problem("missing_field", _("Name the players in turn order: --players Ana,Ben"))
    names, rules = [checked_name(name.strip()) for name in players.split(",")], rules_of(options)
    settings = Settings(rules=rules, players=len(names), first=first, under_way=under_way)
    with game_errors_worded(rules):
        return new_record(
            Setup(tuple(map(Player, names, PICTURES)), settings, options.tiles or None)
        )


class _Report:
    """A turn is told once, when nothing that comes later can change it."""

    def __init__(self, game: FollowedGame, first: int, as_json: bool) -> None:
        self._game, self._first, self._as_json = game, first, as_json
        self._turns = self._reaches = 0
        self._noticed: set[str] = set()

    def settled(self, count: int) -> None:
        """Tell so many turns, and the reaches before them."""
        game, account = self._game, self._game.account
        if (count := count + game.base) > self._turns:
            record = game.commit(game.written()[0])
            for number in range(self._turns + 1, count + 1):
                self._tell(record, number)
            self._turns = count
        for code, message in notices(account).items():
            if code not in self._noticed:
                self._noticed.add(code)
                self.notice(code, message)

    def _tell(self, record: Record, number: int) -> None:
        """What came before people's last word is dated by that."""
        game, event = self._game, record.entries[number - 1].event
        seconds, sure = max([0, *(one.seconds for one in game.log if isinstance(one, Told))]), True
        if number > game.base:
            turn = game.account.turns[number - game.base - 1]
            seconds, sure = turn.seconds, game.account.is_sure(turn)
        self._reaches_until(seconds)
        for index, refusal in enumerate(record.refusals, 1):
            if refusal.after == number - 1:
                move = history.refused_move(record, index)
                self.notice("refused", f"{move.message} {move.why}", reason=refusal.reason)
        line = history.line(record, number)
        if not self._as_json:
            click.echo(f"{seconds:6.1f} s  {printable(line.message)}{'' if sure else ' (?)'}")
        elif isinstance(event, Played | Drew | Passed):
            what = {"kind": kind_of(event), "from_rack": line.from_rack, "sure": sure}
            print_json({"seconds": round(seconds, 2), "seat": event.seat, **what})

    def _reaches_until(self, seconds: float) -> None:
        reaches = self._game.reaches[self._reaches :] if self._as_json else []
        arms = [arm_of(reach.arm) for reach in reaches]
        seats = seats_of(arms, self._game.account.seats, self._first)
        for reach, seat in zip(reaches, seats, strict=True):
            if reach.seconds <= seconds:
                self._reaches += 1
                times = {"from": round(reach.start, 2), "until": round(reach.seconds, 2)}
                print_json({"reach": times | {"seat": seat}})

    def notice(self, code: str, message: str, **more: object) -> None:
        if self._as_json:
            print_json({"notice": code, "message": message, **more})
        else:
            click.echo(printable(message), err=True)

    def end(self, trouble: Problem | None) -> None:
        account = self._game.account
        self.settled(len(account.turns))
        self._reaches_until(math.inf)
        record, _pictures = self._game.written()
        if (seat := account.maybe_out) is not None:
            message = _("{name} may be out: I am not sure of every draw.", name=record.name(seat))
            self.notice("maybe_out", message, seat=seat)
        if account.lost_count:
            self.notice("lost_count", _("I could not see for a while, and have lost count."))
        if trouble:
            self.notice(trouble.code, trouble.message)
        winners = [record.name(seat) for seat in record.game.winners]
        if not winners:
            self.notice("not_over", _("The pictures ended before anybody had won."))
        if self._as_json:
            print_json({"game": game_answer(record)})
            return
        counts = (f"{record.name(seat)} {tiles}" for seat, tiles in enumerate(record.game.racks))
        click.echo(printable(_("Tiles left: {counts}", counts=", ".join(counts))))
        if winners:
            click.secho(printable(winners_sentence(winners)), bold=True)
