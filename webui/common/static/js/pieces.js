// Tiles on a table and a rack, each with an identity that it keeps as it moves.

import { fromText } from "./table-edits.js";
import { inkOf, JOKER, numberOf } from "./tile.js";

export const RACK = "rack";

/** Tiles of one colour count on, with jokers in the gaps. Any other row stays as it was laid. */
function tidied(row) {
  const jokers = row.filter(({ tile }) => tile === JOKER);
  const numbered = row.filter(({ tile }) => tile !== JOKER).sort((a, b) => numberOf(a.tile) - numberOf(b.tile));
  if (new Set(numbered.map(({ tile }) => inkOf(tile))).size !== 1 || numbered.length < 2) return row;
  const run = numbered.flatMap((piece, place) => {
    const gap = place && numberOf(piece.tile) - numberOf(numbered[place - 1].tile) - 1;
    return [...jokers.splice(0, gap), piece];
  });
  const ledWithJoker = row[0].tile === JOKER;
  return ledWithJoker ? [...jokers, ...run] : [...run, ...jokers];
}

export class Pieces {
  #count = 0;

  /** `table` and `rack` are text. A piece is `{id, tile}`; a set keeps its index when it is empty. */
  constructor({ table, rack }) {
    const named = ({ tiles }) => tiles.map(({ tile }) => ({ id: String(this.#count++), tile }));
    this.sets = fromText(table).map(named);
    this.rack = fromText(rack).flatMap(named);
  }

  get tableText() {
    return this.sets.filter((row) => row.length).map((row) => row.map(({ tile }) => tile).join(" ")).join(" | ");
  }

  /** RACK, or the index of the set in which a piece lies. */
  whereIs(id) {
    const index = this.sets.findIndex((row) => row.some((piece) => piece.id === id));
    return index < 0 ? RACK : index;
  }

  /** Puts a new piece first on the rack, where the next step finds it. */
  add(tile) {
    this.rack.unshift({ id: String(this.#count++), tile });
  }

  move(id, to) {
    const from = this.#row(this.whereIs(id));
    this.#row(to).push(...from.splice(from.findIndex((piece) => piece.id === id), 1));
    if (to !== RACK) this.sets[to] = tidied(this.sets[to]);
  }

  /** Carries out a step `{tile, from, to}`, whose places are `[set, place]` or null for the rack. */
  apply({ tile, from, to }) {
    const [source, place] = from ?? [RACK, this.rack.findIndex((piece) => piece.tile === tile)];
    const [piece] = this.#row(source).splice(place, 1);
    const [target, landing] = to ?? [RACK, this.rack.length];
    this.#row(target).splice(landing, 0, piece);
    return piece;
  }

  #row(where) {
    if (where === RACK) return this.rack;
    while (this.sets.length <= where) this.sets.push([]);
    return this.sets[where];
  }
}
