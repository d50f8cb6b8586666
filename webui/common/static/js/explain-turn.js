// Explains a verdict on a table or a turn: a small scene of tiles, the rack, the table and the box.

import { h, icon } from "./dom.js";
import { drawnTile } from "./explain.js";
import { blanks } from "./tile.js";

const tiles = (codes, kind) => codes.map((code) => drawnTile(code, kind));
const rack = (...things) => h("span", { class: "on-rack" }, things);
const table = (...things) => h("span", { class: "on-table" }, things);

function scene({ reason, sets = [], at = [], taken = [] }) {
  const blamed = at.flatMap(([set, place]) => sets[set]?.tiles[place]?.tile ?? []);
  const arrow = icon("next");
  switch (reason) {
    case "tile_taken":
    case "joker_taken":
      return [rack(tiles(taken, "ghost")), arrow, table(tiles(taken, "arriving"))];
    case "not_opened":
      return [rack(blanks(3, "ghost")), arrow, table(blanks(3, "arriving"))];
    case "nothing_played":
      return [rack(blanks(2), blanks(1, "ghost")), arrow, table(blanks(1, "arriving"))];
    case "more_than_rack":
      return [rack(icon("unsure")), arrow, table(tiles(blamed, "doubted"))];
    case "table_changed":
      return [table(tiles(blamed, "ghost")), arrow, rack(tiles(blamed, "arriving"))];
    case "too_many_copies":
      return [tiles(blamed, "doubted"), icon("box"), icon("unsure")];
    case "not_in_box":
      return [icon("box"), tiles(blamed, "gone")];
    default:
      return null;
  }
}

/** The scene for a verdict's reason; null where the sets themselves show it. */
export function turnView(verdict) {
  const parts = verdict.status === "invalid" && scene(verdict);
  return parts ? h("p", { class: "scene", "data-scene": verdict.reason, "aria-hidden": "true" }, parts) : null;
}
