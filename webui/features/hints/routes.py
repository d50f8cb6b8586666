"""The hint page and its routes."""

from flask import render_template

from webui.referee.teaching import hints
from webui.schema.hints import Allowance, Asker, Hinted, HintRequest
from webui.server.web import Feature, children, feature_blueprint, json_body

blueprint = feature_blueprint("hints")
FEATURE = Feature(blueprint)


@blueprint.get("/learn/hint")
def page() -> str:
    return render_template("hints/page.html")


@blueprint.post("/api/hints/allowance")
def allowance() -> Allowance:
    """Asked first, so that no child taps in a whole rack only to be refused."""
    return hints.allowance(children(), json_body(Asker))


@blueprint.post("/api/hints")
def give() -> Hinted:
    return hints.give(children(), json_body(HintRequest))
