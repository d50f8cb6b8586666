// Chooses a tile from the box: an ink, then a number.

import { h, setChildren } from "./dom.js";
import { _ } from "./sentences.js";
import { inkMark, inkName, inkOf, JOKER, tileView } from "./tile.js";

/** `box` is `{inks, highest}`. `onPick(code)` is called for every tile that is tapped. */
export function tilePicker(box, onPick, { current, ink: firstInk = current && inkOf(current) } = {}) {
  const numbers = h("div", { class: "numbers", role: "group", "aria-label": _("Number") });
  const offer = (code) => tileView(code, { "aria-current": String(code === current), onclick: () => onPick(code) });
  const inks = box.inks.map((ink) =>
    h("button", { type: "button", class: "button round", "aria-label": inkName(ink), onclick: () => show(ink) }, inkMark(ink)),
  );

  function show(ink) {
    inks.forEach((element, index) => element.setAttribute("aria-pressed", box.inks[index] === ink));
    setChildren(numbers, Array.from({ length: box.highest }, (_item, index) => offer(ink + (index + 1))));
  }

  show(box.inks.includes(firstInk) ? firstInk : box.inks[0]);
  return h(
    "div",
    { class: "stack picker" },
    h("div", { class: "row centred inks", role: "group", "aria-label": _("Colour") }, inks, offer(JOKER)),
    numbers,
  );
}
