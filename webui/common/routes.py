"""Serves the shared templates and static files, and the settings that every page needs."""

from flask import Response

from webui.common.choices import choices
from webui.referee.settings.household import choose, household_in
from webui.schema.household import Household
from webui.schema.tables import Options
from webui.server.guards import from_network
from webui.server.web import Feature, announces, feature_blueprint, household_store, json_body
from webui.storage.household import Origin

blueprint = feature_blueprint("common", "webui")
blueprint.add_app_template_global(choices)
announces(blueprint, "/api/household")
FEATURE = Feature(blueprint)


@blueprint.get("/api/changes")
def stream() -> Response:
    """`server.stream` keeps this answer open."""
    return Response(mimetype="text/event-stream")


@blueprint.app_template_global()
@blueprint.get("/api/household")
def household() -> Household:
    return household_in(household_store())


@blueprint.put("/api/household")
def change_household() -> Household:
    return choose(household_store(), json_body(Options))


@blueprint.post("/api/household/kept")
def carry_over() -> Household:
    """Takes the settings that a browser kept for itself under an earlier release."""
    origin = Origin.KEPT_BY_A_PHONE if from_network() else Origin.KEPT_BY_THE_COMPUTER
    return choose(household_store(), json_body(Options), origin)
