"""Serves the shared templates and static files."""

from webui.common.choices import choices
from webui.server.web import Feature, feature_blueprint

blueprint = feature_blueprint("common", "webui")
blueprint.add_app_template_global(choices)
FEATURE = Feature(blueprint)
