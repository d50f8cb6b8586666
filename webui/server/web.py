"""What a feature's routes need from the app and from the request."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

from flask import Blueprint, Response, current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

import vision
from webui.referee.live.changes import Changes
from webui.referee.live.live_tables import LiveTables
from webui.schema.model import Model
from webui.schema.parsing import MAX_JSON_BYTES, Fields, json_too_large, parse, parse_fields
from webui.server.pool import Pool
from webui.storage.children import Children
from webui.storage.games.store import Store
from webui.storage.household import HouseholdStore
from webui.words.i18n import _
from webui.words.problems import Problem

M = TypeVar("M", bound=Model)
View = TypeVar("View", bound=Callable[..., Any])


class Routes(Blueprint):
    """A blueprint whose views may also return a model, alone or with a status."""

    def get(self, rule: str, **options: Any) -> Callable[[View], View]:
        return self.route(rule, methods=["GET"], **options)

    def post(self, rule: str, **options: Any) -> Callable[[View], View]:
        return self.route(rule, methods=["POST"], **options)

    def put(self, rule: str, **options: Any) -> Callable[[View], View]:
        return self.route(rule, methods=["PUT"], **options)

    def delete(self, rule: str, **options: Any) -> Callable[[View], View]:
        return self.route(rule, methods=["DELETE"], **options)


@dataclass(frozen=True, slots=True)
class Tab:
    """A link in every page's header. `label` is a function, so that it is translated when shown."""

    endpoint: str
    icon: str
    label: Callable[[], str]


@dataclass(frozen=True, slots=True)
class Feature:
    blueprint: Blueprint
    tab: Tab | None = None


def feature_blueprint(name: str, parent: str = "webui.features") -> Routes:
    """A blueprint for a feature's folder: its templates, and its `static/` at `/static/NAME/`."""
    return Routes(
        name,
        f"{parent}.{name}",
        template_folder="templates",
        static_folder="static",
        static_url_path=f"/static/{name}",
    )


def readers() -> Pool[vision.Reader]:
    pool: Pool[vision.Reader] = current_app.extensions["readers"]
    return pool


def games() -> Store:
    store: Store = current_app.extensions["games"]
    return store


def children() -> Children:
    store: Children = current_app.extensions["children"]
    return store


def household_store() -> HouseholdStore:
    store: HouseholdStore = current_app.extensions["household"]
    return store


def live_tables() -> LiveTables:
    tables: LiveTables = current_app.extensions["live"]
    return tables


def changes() -> Changes:
    told: Changes = current_app.extensions["changes"]
    return told


def announces(blueprint: Blueprint, topic: str) -> None:
    """Have screens hear of every change by these routes. `topic` may hold their `{arguments}`."""

    @blueprint.after_request
    def announce(response: Response) -> Response:
        if request.method != "GET" and response.status_code < 400:
            with suppress(KeyError):  # a route with no such argument
                changes().announce(topic.format(**request.view_args or {}))
        return response


def data_folder() -> Path:
    """Where this server keeps things. It may not exist yet."""
    return Path(current_app.config["DATA_FOLDER"])


def json_body(model: type[M]) -> M:
    return parse(model, json_fields())


def form_body(model: type[M]) -> M:
    return parse(model, form_fields())


def json_fields() -> Fields:
    """The request's JSON object, whatever its Content-Type says. No body means no fields."""
    # One byte more, because a chunked body is cut at the limit without a word.
    request.max_content_length = MAX_JSON_BYTES + 1
    try:
        return parse_fields(request.get_data() or b"{}")
    except RequestEntityTooLarge:
        raise json_too_large() from None


def form_fields() -> Fields:
    """A form's fields and the query's. `house` may be repeated, or be a list written as JSON."""
    house: object = request.values.getlist("house")
    with suppress(ValueError, RecursionError):
        house = json.loads(request.values.get("house", ""))
    return {**request.values.to_dict(), "house": house}


def uploaded(field: str = "photo") -> tuple[IO[bytes], str]:
    """An uploaded file and what to call it. The name is for messages, never for a path."""
    upload = request.files.get(field)
    if upload is None:
        message = _("Send the photo as a file in the form field “{name}”.", name=field)
        raise Problem("missing_field", message)
    return upload.stream, upload.filename or field
