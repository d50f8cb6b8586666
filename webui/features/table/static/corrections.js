// @ts-check
// Carries someone's corrections over to a new reading of the same table, as after a change of box.

import { centre, distance } from "/static/common/js/geometry.js";

/**
 * A table as it stands, or as it was read. A tile that was added by hand has no outline.
 * @typedef {Api.GivenSet[]} Sets
 */

/** Tile widths within which two readings mean the same tile. */
const SAME_PLACE = 0.5;

/**
 * Colours are read against the box's inks, so other inks or tiles make another reading.
 * @param {Api.Settings} settings
 */
export const readWith = ({ inks, tiles }) => `${inks} ${tiles}`;

/** @param {Api.GivenSet} set */
const inWords = ({ tiles, doubt }) =>
  JSON.stringify([
    tiles.map(({ tile, sure, outline }) => [tile, sure !== false, outline ?? null]),
    doubt ?? null,
  ]);

/** @type {(one: Api.GivenSet, other: Api.GivenSet) => boolean} */
const same = (one, other) => inWords(one) === inWords(other);

/** @type {(one: Sets, other: Sets) => Sets} */
const lackingIn = (one, other) => one.filter((set) => !other.some((twin) => same(set, twin)));

/** @param {Sets} sets */
const outlines = (sets) =>
  sets.flatMap(({ tiles }) => tiles.flatMap(({ outline }) => (outline ? [outline] : [])));

/** @type {(sets: Sets, by: number) => Sets} */
const scaled = (sets, by) =>
  sets.map(({ doubt, tiles }) => ({
    doubt,
    tiles: tiles.map((tile) => ({
      ...tile,
      outline: tile.outline?.map(([x, y]) => /** @type {[number, number]} */ ([x * by, y * by])),
    })),
  }));

/** @type {(read: Sets, now: Sets) => boolean} */
export const isCorrected = (read, now) =>
  read.length !== now.length || lackingIn(now, read).length > 0;

/** @type {(own: number[][], others: number[][][]) => boolean} */
const isAmong = (own, others) =>
  others.some(
    (other) => distance(centre(own), centre(other)) < SAME_PLACE * distance(own[0], own[1]),
  );

/**
 * Sets that were changed, added or removed stay so; the others are taken from `fresh`.
 * @param {Sets} read
 * @param {Sets} corrected
 * @param {Sets} fresh
 * @param {number} [scale] Of the fresh picture, to the one that was read first.
 */
export function carriedOver(read, corrected, fresh, scale = 1) {
  const changed = scaled(lackingIn(corrected, read), scale);
  const settled = outlines(scaled(lackingIn(read, corrected), scale));
  /** @param {Api.GivenSet} set */
  const isSettled = (set) => outlines([set]).some((own) => isAmong(own, settled));
  /** @param {Api.GivenSet} set */
  const top = (set) =>
    Math.min(Number.MAX_SAFE_INTEGER, ...outlines([set]).map((one) => centre(one)[1]));
  if (!changed.length && !settled.length) return fresh;
  return [...changed, ...fresh.filter((set) => !isSettled(set))].sort((a, b) => top(a) - top(b));
}
