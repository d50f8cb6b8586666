"""The routes that end, question, correct and undo turns."""

from contextlib import suppress
from functools import partial

from flask import request, url_for

from engine.play.account import Account
from engine.play.hearing import Claim
from vision import Layout
from webui.features.game.requests import load_for_change, upload
from webui.referee.following.live import LiveGame
from webui.referee.game import corrections, evidence, hearing, seeing, turns
from webui.referee.game.views import game_answer, usable_options
from webui.referee.live.live_table import LiveTable
from webui.referee.tables.photos import read_photo
from webui.referee.tables.pictures import snapshot
from webui.referee.tables.priority import Priority
from webui.referee.tables.readings import open_photo
from webui.referee.tables.zone import only_zone, zone_of
from webui.schema.games import (
    GameCorrection,
    GameState,
    LaidTable,
    TapRequest,
    TurnAnswer,
    TurnRequest,
    UndoRequest,
)
from webui.schema.hearings import Appeal, Reply
from webui.schema.turns import CompareRequest, TurnVerdict
from webui.server.web import Routes, games, json_body, live_tables, readers, uploaded
from webui.storage.games.records import Record, SeenTable, Snapshot
from webui.words.problems import Problem

blueprint = Routes("turns", __name__)


@blueprint.post("/api/games/<game_id>/turns")
def take_turn(game_id: str) -> TurnAnswer:
    return turns.take_turn(games(), *load_for_change(game_id, TurnRequest), upload)


@blueprint.post("/api/games/<game_id>/taps")
def tap(game_id: str) -> GameState:
    record, asked = load_for_change(game_id, TapRequest)
    seen, shots = _look(record, asked)
    heard = hearing.tap(record, asked.claim, seen, asked.seat, asked.ignore, _account(record))
    return _save(heard, *shots)


@blueprint.post("/api/games/<game_id>/laid")
def lay(game_id: str) -> GameState:
    record, asked = load_for_change(game_id, LaidTable)
    return game_answer(games().save(hearing.lay(record, seeing.given(asked).table)))


@blueprint.post("/api/games/<game_id>/answers")
def answer(game_id: str) -> GameState:
    record, reply = load_for_change(game_id, Reply)
    return _save(hearing.answer(record, reply, _account(record)))


@blueprint.post("/api/games/<game_id>/refusal")
def appeal(game_id: str) -> GameState:
    return _save(hearing.appeal(*load_for_change(game_id, Appeal)))


@blueprint.post("/api/games/<game_id>/corrections")
def correct(game_id: str) -> GameState:
    record, asked = load_for_change(game_id, GameCorrection)
    return game_answer(corrections.correct(games(), record, asked, upload))


@blueprint.post("/api/games/<game_id>/undo")
def undo(game_id: str) -> GameState:
    record, asked = load_for_change(game_id, UndoRequest)
    return game_answer(games().save(corrections.undone(record, asked.keep)))


@blueprint.post("/api/compare")
def compare() -> TurnVerdict:
    return evidence.compare(json_body(CompareRequest))


def _look(record: Record, asked: TapRequest) -> tuple[SeenTable | None, list[Snapshot]]:
    if asked.given:
        return seeing.pictured(seeing.given(asked), asked, upload, record.area)
    if "photo" in request.files:
        file, name = uploaded()
        decode = partial(open_photo, file, name)
        with readers().borrow(Priority.TURN) as reader:
            read = read_photo(
                reader,
                decode,
                name,
                usable_options(record),
                area=record.area,
                racks="sure",
                table=record.game.table,
            )
            zone = zone_of(read.layout, read.photo.width, read.photo.height)
            shot = snapshot(only_zone(read.photo, zone), record.area)
        return SeenTable(read.layout, shot.picture), [shot]
    live = _live_table(record)
    if not asked.live or (asked.claim is Claim.DREW and not live.camera):
        return None, []
    frame = live.look(anyway=asked.anyway)
    shot = snapshot(frame.photo, record.area)
    return SeenTable(frame.sight.layout or Layout(()), shot.picture, frame.table), [shot]


def _save(heard: hearing.Heard, *shots: Snapshot) -> GameState:
    record, seen = games().save(heard.record, *shots), heard.corrected
    if seen and seen.version:
        with suppress(Problem):  # the tiles have moved on, so there is nothing left to correct
            _live_table(record).correct(seen.version, seen.layout.sets)
    return game_answer(record)


def _account(record: Record) -> Account | None:
    with suppress(Problem):  # no room for one more live table, so no camera follows this game
        if isinstance(follower := _live_table(record).follower, LiveGame):
            return follower.account
    return None


def _live_table(record: Record) -> LiveTable:
    return live_tables().get(url_for("game.page", game_id=record.id))
