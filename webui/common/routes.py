"""Serves the shared templates and static files."""

from webui.web import Feature, feature_blueprint

FEATURE = Feature(feature_blueprint("common"))
