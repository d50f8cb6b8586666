"""A followed game as one file to send: a ZIP of `game.json` and its pictures. It names no child."""

import json
from http import HTTPStatus
from io import BytesIO
from zipfile import ZipFile

from pydantic import TypeAdapter

from engine import format_table
from engine.play.events import kind_of
from webui.referee.following.game import FollowedGame
from webui.referee.following.saved_game import Manifest
from webui.storage.games.formats import StoredEntry, text_of
from webui.storage.games.log import line_of
from webui.storage.games.records import Entry, Record
from webui.storage.games.store import Store
from webui.words.i18n import _
from webui.words.problems import Problem


def saved_file(store: Store, record: Record) -> bytes:
    if not (log := store.log(record).entries):
        message = _("The camera has not followed this game, so there is nothing to save.")
        raise Problem("not_followed", message, HTTPStatus.NOT_FOUND)
    followed, game, options = FollowedGame(record, log), record.states[0], record.setup.options
    events = [entry.event for entry in record.entries]
    manifest = Manifest(
        rules=game.rules.name,
        house=options.house,
        inks=options.inks,
        first=game.to_play,
        table=format_table(game.table),
        racks=game.racks,
        opened=game.opened,
        earlier=tuple(
            json.loads(text_of(StoredEntry.holding(Entry(one)))) for one in events[: followed.base]
        ),
        log=tuple(map(line_of, followed.log)),
        history=tuple((getattr(one, "seat", None), kind_of(one)) for one in events),
    )
    with ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr("game.json", TypeAdapter(Manifest).dump_json(manifest))
        for number, entry in enumerate(record.entries, 1):
            picture = entry.seen and entry.seen.picture
            if jpeg := picture and store.jpeg(record.id, picture.id):
                archive.writestr(f"{number}.jpg", jpeg)
    return data.getvalue()
