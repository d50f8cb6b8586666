// How to get the table back as it was when the turn began.

import { get } from "/static/common/js/api.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { tileRow, tileView } from "/static/common/js/tile.js";
import { sideView } from "/static/common/js/evidence.js";
import { ask } from "/static/common/js/asking.js";
import { backs } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { activeSource } from "./sources.js";
import { gamePath } from "./state.js";

function stepView({ tile, to, set, message }) {
  const target = to ? set.map((code, place) => tileView(code, { "aria-current": String(place === to[1]) })) : backs(4);
  return h(
    "li",
    { class: "row" },
    h("span", { class: "row", "aria-hidden": "true" }, tileRow([tile], "small"), icon("next"), h("span", { class: "tiles small" }, target)),
    h("span", { class: "soft" }, message),
  );
}

/** Shows the table as the turn began, with the `steps` that lead there if they are known. */
export const showPutBack = reported(async (steps = []) => {
  const before = await get(gamePath("/table"));
  const done = await ask(_("Put the table back like this"), (close) => [
    sideView(null, before),
    steps.length > 0 && h("ol", { class: "steps" }, steps.map(stepView)),
    button(_("It is back"), { icon: "valid", kind: "primary", onclick: () => close(true) }),
  ]);
  if (done) activeSource().reset?.();
  return done;
});
