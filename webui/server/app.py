"""The Flask app."""

import mimetypes
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import cv2
from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

import vision
from webui.referee.live.changes import Changes
from webui.referee.live.live_tables import LiveTables
from webui.referee.settings.voices import Voices
from webui.schema.model import Model, json_value
from webui.schema.parsing import MAX_JSON_BYTES
from webui.server import forms, guards, uploads
from webui.server.error_pages import handle_errors
from webui.server.pool import Pool
from webui.server.web import Feature, data_folder
from webui.storage.boxes import Shelf, shelf
from webui.storage.children import Children
from webui.storage.games.store import Store
from webui.storage.household import HouseholdStore
from webui.words import i18n

#: The folders in `webui/features/` whose `routes.FEATURE` is served, in the order of their tabs.
FEATURES = (
    "game",
    "table",
    "live",
    "lessons",
    "match",
    "hints",
    "howto",
    "boxes",
    "phone",
    "computer",
)

#: Each reader already spreads over several cores, and holds a decoded photo in memory.
READERS = max(1, min(4, (os.cpu_count() or 1) // 2))


class _Json(DefaultJSONProvider):
    sort_keys = False
    default = staticmethod(json_value)


class _App(Flask):
    json_provider_class = _Json

    def make_response(self, answer: Any) -> Response:
        body, *rest = answer if isinstance(answer, tuple) else (answer,)
        if isinstance(body, Model):
            answer = (self.json.response(body), *rest) if rest else self.json.response(body)
        return super().make_response(answer)


def create_app(folder: Path) -> Flask:
    app = _App(__name__, static_folder=None, template_folder=None)
    cv2.setNumThreads(1)  # more would spin between a camera's frames, and gain no time
    app.request_class = forms.InMemoryRequest
    # A photo at the limit still has the rest of its form around it.
    app.config["MAX_CONTENT_LENGTH"] = vision.MAX_PHOTO_BYTES + MAX_JSON_BYTES
    start_afresh(app, folder)
    # Windows takes these from its registry, where .js is often text/plain, which no browser runs.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".woff2": "font/woff2",
    }.items():
        mimetypes.add_type(kind, suffix)

    app.before_request(_choose_language)
    app.before_request(_choose_shelf)
    app.before_request(guards.refuse_strangers)
    app.before_request(uploads.refuse_stalled)
    app.after_request(guards.add_headers)
    handle_errors(app)

    packages = ["webui.common", *(f"webui.features.{name}" for name in FEATURES)]
    features: list[Feature] = [import_module(f"{package}.routes").FEATURE for package in packages]
    for feature in features:
        app.register_blueprint(feature.blueprint)
    app.jinja_env.globals.update(
        _=i18n._,
        ngettext=i18n.ngettext,
        language=i18n.language.get,
        catalogue=i18n.catalogue,
        features=features,
    )
    return app


def start_afresh(app: Flask, folder: Path) -> None:
    """Give the app all that it remembers: its data folder, and what it keeps in memory."""
    app.config["DATA_FOLDER"] = folder
    changes = Changes()
    app.extensions = {
        "changes": changes,
        "readers": Pool(vision.Reader, READERS),
        "games": Store(folder),
        "children": Children(folder),
        "household": HouseholdStore(folder),
        "live": LiveTables(),
        "voices": Voices(changes),
    }


def _choose_shelf() -> None:
    shelf.set(Shelf(data_folder()))


def _choose_language() -> None:
    """The switch on the page, else the browser's own preference."""
    wanted = [tag.lower().split("-")[0] for tag, quality in request.accept_languages if quality]
    codes = [request.cookies.get("language", ""), *wanted, "en"]
    i18n.language.set(next(code for code in codes if code in i18n.LANGUAGES))
