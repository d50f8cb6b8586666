"""Finds the live table that a request is about."""

from dataclasses import dataclass

from flask import abort, url_for

from webui.referee.game.views import usable_options
from webui.referee.live.live_table import LiveTable
from webui.schema.tables import Options
from webui.server.web import (
    changes,
    games,
    live_tables,
)
from webui.storage.games.records import Area, Record

LONGEST_NAME = 64


@dataclass(frozen=True, slots=True)
class Table:
    """What a request is about. A game brings its own rules and play area."""

    path: str
    live: LiveTable
    page: str | None
    options: Options
    area: Area | None = None
    game: Record | None = None

    @property
    def settings(self) -> object:
        """What the tiles are read against."""
        return self.options.inks or self.options.rules, self.options.tiles


def table_at(options: Options, where: str) -> Table:
    kind, name, *_rest = where.split("/")
    if kind == "games":
        record = games().load(name)
        page = url_for("game.page", game_id=record.id)
        live = live_tables().get(page)
        table = Table(f"/api/{where}", live, page, usable_options(record), record.area, record)
    elif len(name) > LONGEST_NAME:
        abort(404)
    else:
        shared = url_for("table.live") if name == "table" else None
        table = Table(f"/api/{where}", live_tables().get(name), shared, options)
    if changes().is_watched(f"{table.path}/pause"):
        table.live.pause()
    return table
