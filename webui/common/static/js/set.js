// Draws one set of a verdict or a reading: its tiles, its mark, its sentence and its fix.

import { h, icon } from "./dom.js";
import { explained, fixView, motionOf, orderView } from "./explain.js";
import { _ } from "./sentences.js";
import { badge, JOKER, tileRow, tileView } from "./tile.js";

export const codesOf = (set) => set.tiles.map(({ tile }) => tile);

/** "unsure", "invalid" for a tile at fault, or undefined. */
export function tileStatus(set, place) {
  if (set.tiles[place].sure === false) return "unsure";
  // In good sets that were pushed together, no tile is wrong.
  return set.at?.includes(place) && !set.split_at ? "invalid" : undefined;
}

/** A verdict's sets as they are to be drawn: a rule of the table or the turn goes before a set's own. */
export function markedSets({ sets, at = [] }) {
  return sets.map((set, index) => ({
    ...set,
    status: set.mark === "none" ? undefined : (set.mark ?? set.status),
    at: [...set.at, ...at.filter(([s]) => s === index).map(([, place]) => place)],
  }));
}

/** What each joker could be does not say what two of them are together. */
const jokerMeanings = ({ jokers = [], stands_for: one = [] }) => (jokers.length > 1 ? one.map((code) => [code]) : jokers);

function jokerRow(codes) {
  const meanings = codes.map((code, index) => [index > 0 && h("span", {}, _("or")), tileRow([code], "small", { ghost: true })]);
  return h("p", { class: "row soft" }, tileRow([JOKER], "small"), _("stands for"), meanings);
}

/** Good sets that were pushed together, each kept whole when the row wraps. */
function parted(tiles, starts) {
  return [0, ...starts].map((start, index) =>
    h("span", { class: "tiles" }, tiles.slice(start, starts[index]), index < starts.length && icon("split", "seam")),
  );
}

/**
 * A list item for a `<ul class="sets">`. A set with no `status` is drawn unjudged.
 * `tileAttributes(place)` can make tiles tappable; `slot` follows the tiles, `tool` follows the
 * sentence, and `below` comes last.
 */
export function setView(set, { tileAttributes, slot, tool, below } = {}) {
  const tiles = set.tiles.map(({ tile }, place) =>
    tileView(tile, { status: tileStatus(set, place), ...tileAttributes?.(place) }),
  );
  const valid = set.status === "valid";
  return h(
    "li",
    { class: "set card", "data-status": set.status ?? "unjudged", "data-motion": motionOf(set) },
    h("div", { class: "tiles" }, set.split_at ? parted(tiles, set.split_at) : explained(set, tiles), slot, !set.status && tool),
    set.status && h("div", { class: "set-words" }, badge(set.status), h("div", {}, set.message), tool),
    valid && set.order && orderView(set),
    set.status === "invalid" && set.fix && fixView(set),
    valid && jokerMeanings(set).map(jokerRow),
    set.notes?.map((note) => h("p", { class: "soft" }, note)),
    below,
  );
}
