// @ts-check
// Joins a game under way: asks for its table, its racks and whose turn it is.

import { readPhoto } from "/static/common/js/api.js";
import { ask, askWho, counter } from "/static/common/js/asking.js";
import { button, h } from "/static/common/js/dom.js";
import { corrected } from "/static/common/js/doubts.js";
import { facts } from "/static/common/js/facts.js";
import { choice } from "/static/common/js/grown-ups.js";
import { offerView } from "/static/common/js/offers.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";

/** @typedef {{name: string, picture: string}[]} Players */

/** Tiles of another box are read again, once that box has been chosen. @param {Blob} photo */
async function read(photo) {
  const look = () => readPhoto(photo, { ...settings(), racks: "likely" });
  const seen = await look();
  const offer = (/** @type {Function} */ close) => h("p", { onclick: close }, offerView(seen));
  return seen.looks_like && (await ask(seen.looks_like.message, offer)) ? look() : seen;
}

async function askTable() {
  const look = await ask(_("Show me the table"), (/** @type {Function} */ close) => [
    button(_("Take a photo"), { icon: "camera", onclick: () => close(takePhoto()) }),
    button(_("Lay out tiles"), { icon: "tiles", onclick: () => close("lay") }),
  ]);
  if (look === "lay") return corrected({ sets: [] }, settings(), _("Lay out tiles"));
  return look && corrected(await read(look), settings());
}

/** @param {Players} players */
function askRacks(players) {
  const { hand, tiles } = facts.boxes[settings().rules];
  const rows = players.map((player) => {
    const { name } = player;
    const count = counter(_("How many tiles does {name} have?", { name }), hand, 1, tiles);
    const box = choice({ type: "checkbox", "aria-label": `${name}: ${_("Opened")}` }, _("Opened"));
    const card = [avatar(player), nameView(player), count.element, box];
    return { count, box, card: h("div", { class: "card row dealt" }, card) };
  });
  return ask(_("Count the racks"), (/** @type {Function} */ close) => {
    const opened = () => rows.map(({ box }) => box.querySelector("input")?.checked);
    const onsubmit = () =>
      close({ racks: rows.map(({ count }) => count.value()), opened: opened() });
    const next = button(_("Next"), { icon: "next", kind: "primary", type: "submit" });
    return h(
      "form",
      { class: "stack", method: "dialog", onsubmit },
      rows.map(({ card }) => card),
      next,
    );
  });
}

/** Resolves to a new game's fields, or to undefined. @param {Players} players */
export async function askHowItStands(players) {
  const table = await askTable();
  const racks = table && (await askRacks(players));
  const first = racks && (await askWho(_("Whose turn is it?"), players));
  return first === undefined ? undefined : { sets: table.sets, ...racks, first };
}
