// @ts-check
// The players' faces and counts: in a row, or at their seats around the live picture.

import { byId } from "/static/common/js/by-id.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { enableDragging } from "/static/common/js/dragging.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { actor, following } from "./following.js";
import { change } from "./state.js";

/** Where a face can stand, in diagonals from the picture's middle. The first are taken first. */
const SPOTS = Object.entries({
  bottom: [0, 0.32],
  top: [0, -0.32],
  left: [-0.52, 0],
  right: [0.52, 0],
  "bottom left": [-0.36, 0.36],
  "bottom right": [0.36, 0.36],
  "top left": [-0.36, -0.36],
  "top right": [0.36, -0.36],
});
const SHIFTED = 0.3; // diagonals that a child must have moved before their face does

const holder = byId("seats");
/** @type {HTMLElement[]} They stay in the page, so that a keyboard keeps its place. */
let faces = [];
/** Each seat's place when its face was put there. @type {Api.LiveState["seats"] & {}} */
const known = [];

/** @type {(one: number[], other: number[]) => number} */
const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

/** @type {(game: Api.GameState, listenerFor: (seat: number) => unknown) => void} */
export function makeSeats({ players }, listenerFor) {
  faces = players.map((_player, seat) => {
    const dragged = { "data-piece": seat, "data-to": seat };
    return h("button", { type: "button", class: "seat", ...dragged, onclick: listenerFor(seat) });
  });
  holder.prepend(...faces);
  enableDragging(holder, (/** @type {string[]} */ ...pair) => {
    const [seat, other] = pair.map(Number);
    if (seat !== other && following()) reported(change)("/live/seats", { seat, other });
  });
}

/** @param {Api.LiveState["seats"]} places */
export function placeSeats(places = []) {
  for (const [seat, place] of places.entries()) {
    if (place && apart(place, known[seat] ?? [9, 9]) > SHIFTED) known[seat] = place;
  }
  const free = [...SPOTS];
  for (const seat of [...faces.keys()].sort((a, b) => Number(!known[a]) - Number(!known[b]))) {
    const place = known[seat];
    faces[seat].toggleAttribute("data-seen", Boolean(place));
    const distances = free.map(([, spot]) => (place ? apart(spot, place) : 0));
    faces[seat].dataset.spot = free.splice(distances.indexOf(Math.min(...distances)), 1)[0][0];
  }
}

/** @type {(game: Api.GameState, counts: number[]) => void} */
export function showSeats({ players, winners, pile }, counts) {
  for (const [seat, player] of players.entries()) {
    const current = winners.length > 0 ? winners.includes(seat) : seat === actor();
    const tiles = ngettext("{n} tile", "{n} tiles", counts[seat]);
    faces[seat].setAttribute("aria-current", String(current));
    setChildren(
      faces[seat],
      avatar(player),
      nameView(player),
      h("b", { class: "count", "aria-hidden": "true" }, following()?.counts ? "?" : counts[seat]),
      h("span", { class: "unseen" }, `${tiles}. ${player.opened ? _("Opened") : _("Not opened")}`),
      !player.opened && h("span", { class: "unopened", title: _("Not opened") }, icon("locked")),
    );
  }
  const heap = h("span", { class: "heap", "aria-hidden": "true", "data-empty": !pile });
  setChildren(byId("pile"), heap, h("span", {}, _("Pile")), h("b", {}, pile));
}
