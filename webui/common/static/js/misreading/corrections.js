// @ts-check
// Teaches the chosen box each tile that is corrected on a photo. Undoing one takes it back.

import { form, post, request } from "../api.js";
import { ask, yesOrNo } from "../asking.js";
import { h } from "../dom.js";
import { showNotice } from "../notice.js";
import { _ } from "../sentences.js";
import { numberOf, tileRow } from "../tile.js";
import { snapshot } from "./snapshot.js";

/** @typedef {{tile: string, sure?: boolean, outline?: number[][] | null}} Seen */
/** @typedef {Seen & {outline: number[][]}} Outlined */
/** @typedef {{name: string, tile: string, id: string}} Taught */

const PATH = "/api/boxes/corrections";

/** @param {{tiles: Seen[]}[]} sets */
function byOutline(sets) {
  const outlined = sets.flatMap(({ tiles }) => tiles.filter(({ outline }) => outline));
  return new Map(outlined.map((seen) => [String(seen.outline), /** @type {Outlined} */ (seen)]));
}

/** @param {Taught} taught */
const forget = ({ name, id }) => request("DELETE", `${PATH}?${new URLSearchParams({ name, id })}`);

export class Corrections {
  #picture;
  /** By outline: the tile as it was read, and what a box has been told of it. */
  #read;
  /** @type {Map<string, Taught>} */
  #taught = new Map();
  #queue = Promise.resolve();

  /**
   * @param {{tiles: Seen[]}[]} sets
   * @param {unknown} picture
   */
  constructor(sets, picture) {
    this.#picture = picture;
    this.#read = byOutline(sets);
  }

  /**
   * Brings the box called `name`, if any, in line with the table as it now stands.
   * @param {{tiles: Seen[]}[]} sets
   * @param {string} name
   */
  follow(sets, name) {
    if (!this.#picture) return;
    // Teaching is a by-product: when it fails, the correction itself still stands.
    this.#queue = this.#queue.then(() => this.#follow(byOutline(sets), name)).catch(console.warn);
  }

  /**
   * A tile's outline from its true top left: a 6 that was read as a 9 was seen upside down.
   * @param {Outlined} seen
   */
  upright({ tile, outline }) {
    const read = this.#read.get(String(outline))?.tile ?? tile;
    const flipped = String([numberOf(read), numberOf(tile)].sort()) === "6,9";
    return flipped ? [...outline.slice(2), ...outline.slice(0, 2)] : outline;
  }

  /**
   * @param {Map<string, Outlined>} now
   * @param {string} name
   */
  async #follow(now, name) {
    for (const [key, read] of this.#read) {
      const seen = now.get(key);
      // Answering a question teaches too, also when the first guess was right.
      const answered =
        seen && seen.sure !== false && (seen.tile !== read.tile || read.sure === false);
      const taught = this.#taught.get(key);
      if (answered && taught?.tile === seen.tile) continue;
      if (taught) {
        await forget(taught);
        this.#taught.delete(key);
      }
      if (answered && name) this.#taught.set(key, await this.#teach(name, seen));
    }
  }

  /**
   * @param {string} name
   * @param {Outlined} seen
   */
  async #teach(name, { tile, outline }) {
    const { photo, placed } = await snapshot(this.#picture);
    const fields = { name, labels: JSON.stringify({ tile, outline: placed(outline) }), photo };
    /** @type {Api.CorrectionAdded} */
    let added = await post(PATH, form(fields));
    if (added.contradicts) {
      const tiles = [added.contradicts, tile];
      const confirmed = await ask(_("Shall I learn this?"), (/** @type {unknown} */ close) => [
        h("div", { class: "row centred" }, tileRow(tiles)),
        h("p", {}, added.message),
        yesOrNo(close),
      ]);
      if (confirmed) added = await post(PATH, form({ ...fields, confirmed: "true" }));
      else await forget({ name, tile, id: added.id });
    }
    if (!added.contradicts) showNotice(added.message);
    return { name, tile, id: added.id };
  }
}
