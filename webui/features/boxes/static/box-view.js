// Shows a box as it is laid out: drawn tiles for the example, and its own pictures once learned.

import { button, h } from "/static/common/js/dom.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { badge, JOKER, tileName, tileView } from "/static/common/js/tile.js";

/** A row of codes for each ink. */
export const rowsOf = ({ inks, highest }) =>
  [...inks].map((ink) => Array.from({ length: highest }, (_none, index) => ink + (index + 1)));

function laidOut(box) {
  const view = (code) =>
    box.pictures[code]
      ? h("span", { class: "own-tile" }, h("img", { src: box.pictures[code], alt: tileName(code), title: tileName(code) }))
      : tileView(code, { ghost: true, status: "invalid" });
  const rows = [...rowsOf(box), [JOKER]].map((row) => h("div", { class: "tiles" }, row.map(view)));
  const element = h("div", { class: "laid-out" }, rows);
  element.style.setProperty("--columns", box.highest);
  return element;
}

/** `actions` is `{use, forget, remove}`, each called with the box. */
export function boxView(box, inUse, actions) {
  const act = (label, icon, action, kind) => button(label, { icon, kind, onclick: () => action(box) });
  const state = inUse
    ? h("span", { class: "row in-use" }, badge("valid"), _("In use"))
    : !box.error && act(_("Use these"), "valid", actions.use, "primary");
  return h(
    "section",
    { class: "card stack" },
    h("header", { class: "row" }, h("h2", {}, box.name), state),
    box.error ? h("p", {}, box.message) : laidOut(box),
    h(
      "div",
      { class: "row" },
      box.corrections > 0 && act(ngettext("Forget {n} correction", "Forget {n} corrections", box.corrections), "undo", actions.forget),
      act(_("Delete"), "bin", actions.remove),
    ),
  );
}
