// The changes that can be made to a table. Each returns a new table and leaves the old one alone.
// A table is a list of sets, `{tiles: [{tile, sure?, outline?, alternatives?}], doubt?}`.

import { inkOf, numberOf } from "./tile.js";

const plain = (codes) => codes.map((tile) => ({ tile }));

export const fromText = (text) =>
  text.split("|").map((row) => ({ tiles: plain(row.split(" ").filter(Boolean)) })).filter((set) => set.tiles.length);

export const toText = (sets) => sets.map((set) => set.tiles.map(({ tile }) => tile).join(" ")).join(" | ");

/** Drops what a verdict said about each set. */
export const unjudged = (sets) => sets.map(({ tiles, doubt }) => ({ tiles, doubt }));

const spliced = (list, at, count, ...items) => [...list.slice(0, at), ...items, ...list.slice(at + count)];

const replace = (sets, index, ...parts) => spliced(sets, index, 1, ...parts.filter((set) => set.tiles.length));

export function setTile(sets, index, place, tile) {
  const { tiles, doubt } = sets[index];
  return replace(sets, index, { doubt, tiles: spliced(tiles, place, 1, { tile, outline: tiles[place].outline }) });
}

export function removeTile(sets, index, place) {
  const { tiles, doubt } = sets[index];
  return replace(sets, index, { doubt, tiles: spliced(tiles, place, 1) });
}

/** A tile that the camera missed goes where a run has room for it, and any other at the end. */
function placeFor(tiles, code) {
  if (!inkOf(code) || tiles.some(({ tile }) => inkOf(tile) !== inkOf(code))) return tiles.length;
  const numbers = tiles.map(({ tile }) => numberOf(tile));
  const direction = numbers[0] > numbers.at(-1) ? -1 : 1;
  const place = numbers.findIndex((number) => direction * (number - numberOf(code)) > 0);
  return place < 0 ? tiles.length : place;
}

export function addTile(sets, index, tile) {
  const { tiles, doubt } = sets[index];
  return replace(sets, index, { doubt, tiles: spliced(tiles, placeFor(tiles, tile), 0, { tile }) });
}

export const addSet = (sets, codes) => [...sets, { tiles: plain(codes) }];

export function split(sets, index, place) {
  const { tiles } = sets[index];
  return replace(sets, index, { tiles: tiles.slice(0, place) }, { tiles: tiles.slice(place) });
}

export function join(sets, first, second) {
  const joined = { tiles: [...sets[first].tiles, ...sets[second].tiles] };
  return spliced(spliced(sets, first, 1, joined), second, 1);
}

/** Says that these sets end where they seem to. */
export const settle = (sets, ...indexes) =>
  sets.map((set, index) => (indexes.includes(index) ? { tiles: set.tiles } : set));
