"""The work of `rummy follow`, apart from the command so that other commands start without it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from zipfile import is_zipfile

import click
import cv2

from engine.play.events import Settings, UnderWay, kind_of
from vision import Layout, Photo, Reader, Sight, Watcher
from webui.cli.console import Exit, print_json, printable
from webui.cli.files import check_opens
from webui.cli.video import camera_number, watched
from webui.referee.following.game import FollowedGame, arm_of
from webui.referee.following.live import pile_notice
from webui.referee.following.recording import SavedGame
from webui.referee.game import history
from webui.referee.game.setups import PICTURES, checked_name
from webui.referee.game.views import game_answer
from webui.referee.options import box_of, rules_of
from webui.referee.racks import Racks
from webui.schema.tables import Options
from webui.storage.games.records import Player, Record, Setup, new_record
from webui.words.games import game_errors_worded, winners_sentence
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds of nothing after the last tile, from which the game is taken to be really over.
LEFT_ALONE = 20.0


def follow(source: str, players: str | None, options: Options, as_json: bool) -> int:
    """Prints the game, and gives the exit status."""
    cv2.setNumThreads(1)  # on pictures this small, more threads mostly wait for each other
    saved = _saved_game(source)
    if saved:
        was = saved.manifest
        options = replace(options, rules=was.rules, house=was.house, inks=was.inks)
        players = players or ",".join("ABCD"[: len(was.racks)])
        record = _new_game(players, options, was.first, was.under_way)
    else:
        record = _new_game(players, options)
    read = partial(Reader().read, inks=record.game.rules.inks, box=box_of(options))
    game, report, trouble = FollowedGame(record), _Report(as_json), None
    try:
        for seconds, photo, sight in _replayed(saved, read) if saved else _filmed(source, read):
            game.see(sight, photo, seconds)
            report.reaches(game, sight, photo)
            record = report.turns(game)
            if game.follower.over or (record.game.winners and not sight.changes):
                break
    except KeyboardInterrupt:
        pass
    except Problem as problem:
        if game.seen is None:
            raise
        trouble = problem
    maybe_out = game.follower.maybe_out
    game.follower.finish()
    record = report.turns(game)
    if maybe_out is not None and not record.game.winners:
        message = _("{name} may be out: I am not sure of every draw.", name=record.name(maybe_out))
        report.notice("maybe_out", message, seat=maybe_out)
    if trouble:
        report.notice(trouble.code, trouble.message)
    report.end(record)
    return Exit.UNUSABLE if trouble and trouble.code != "ended_early" else Exit.VALID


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


def _filmed(source: str, read: Callable[[Photo], Layout]) -> Iterator[tuple[float, Photo, Sight]]:
    """Each rest, and the table again whenever it has been left alone for long."""
    racks, last = Racks(asks=False), 0.0
    for seconds, frame, whole, _started in watched(source, read):
        if whole.changes or whole.changed or (whole.layout and seconds - last > LEFT_ALONE):
            last = seconds
            sight, photo = racks.out_of(whole, frame)
            yield seconds, photo, sight


def _replayed(
    saved: SavedGame, read: Callable[[Photo], Layout]
) -> Iterator[tuple[float, Photo, Sight]]:
    watcher = Watcher()
    for seconds, photo, then in saved.rests():
        yield seconds, photo, watcher.replay(photo, seconds, read, then)


class _Report:
    """A turn is told once, when nothing that comes later can change it."""

    def __init__(self, as_json: bool) -> None:
        self._as_json, self._told, self._pile_missed = as_json, 0, False

    def reaches(self, game: FollowedGame, sight: Sight, photo: Photo) -> None:
        for reach in sight.reaches if self._as_json else ():
            if not reach.faint:
                seat = game.follower.whose(arm_of(reach, photo))
                times = {"from": round(reach.start, 2), "until": round(reach.end, 2)}
                print_json({"reach": times | {"seat": seat}})

    def turns(self, game: FollowedGame) -> Record:
        record, _pictures = game.written()
        for followed in game.follower.settled[self._told :]:
            self._told += 1
            for number, refusal in enumerate(record.refusals, 1):
                if refusal.after == self._told - 1:
                    move = history.refused_move(record, number)
                    self.notice("refused", f"{move.message} {move.why}", reason=refusal.reason)
            turn, line = followed.turn, history.line(record, self._told)
            if self._as_json:
                who = {"seconds": round(turn.seconds, 2), "seat": turn.event.seat}
                what = {"kind": kind_of(turn.event), "from_rack": line.from_rack}
                print_json({**who, **what, "sure": followed.sure})
            else:
                doubt = "" if followed.sure else " (?)"
                click.echo(f"{turn.seconds:6.1f} s  {printable(line.message)}{doubt}")
        if game.follower.pile_out_of_view and not self._pile_missed:
            self._pile_missed = True
            self.notice("pile_out_of_view", pile_notice())
        return record

    def notice(self, code: str, message: str, **more: object) -> None:
        if self._as_json:
            print_json({"notice": code, "message": message, **more})
        else:
            click.echo(printable(message), err=True)

    def end(self, record: Record) -> None:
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
