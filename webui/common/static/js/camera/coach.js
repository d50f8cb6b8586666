// @ts-check
// Where to stand the camera, and whether it stands well.

import { h, icon } from "../dom.js";
import { _ } from "../sentences.js";
import { badge } from "../tile.js";

/** @type {Record<string, string>} */
const ICONS = { size: "magnifier", light: "bulb", glare: "glare", pile: "draw", fast: "clock" };

export function guide() {
  const ways = Object.entries({
    phone: _("A phone on something tall, 50 cm up"),
    webcam: _("A webcam, 50 cm up, looking down"),
    laptop: _("A laptop on a box, its lid tipped forward"),
  }).map(([name, words]) => {
    const drawing = { src: `/static/common/pictures/${name}-stand.svg`, alt: "" };
    return h("figure", {}, h("img", drawing), h("figcaption", {}, words));
  });
  return h("div", { class: "live-guide" }, ways);
}

/** @param {Api.Check[]} checks */
export function coachView(checks) {
  const lines = checks.map(({ name, good, message }) => {
    const mark = badge(good === null ? "unsure" : good ? "valid" : "invalid");
    const words = h("span", { class: good === false ? "unseen" : "words" }, message);
    return h("li", { "data-check": name }, mark, icon(ICONS[name]), words);
  });
  return lines.length > 0 && h("ul", { class: "live-coach" }, lines);
}
