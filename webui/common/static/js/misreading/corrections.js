// @ts-check
// Teaches the chosen box each tile that is corrected on a photo. Undoing one takes it back.

import { form, post, request } from "../api.js";
import { ask, yesOrNo } from "../asking.js";
import { h } from "../dom.js";
import { showNotice } from "../notice.js";
import { reported } from "../reported.js";
import { _ } from "../sentences.js";
import { numberOf, tileRow } from "../tile.js";
import { snapshot } from "./snapshot.js";

/** @typedef {{tile: string, sure?: boolean, outline?: number[][] | null}} Seen */
/** @typedef {Seen & {outline: number[][]}} Outlined */
/** @typedef {{name: string, tile: string, id?: string}} Taught With no `id`, the box refused it. */
/** @typedef {[string, Taught][]} Lessons By outline. */

const PATH = "/api/boxes/corrections";
const BAD_REQUEST = 400;

/** @param {{tiles: Seen[]}[]} sets */
function byOutline(sets) {
  const outlined = sets.flatMap(({ tiles }) => tiles.filter(({ outline }) => outline));
  return new Map(outlined.map((seen) => [String(seen.outline), /** @type {Outlined} */ (seen)]));
}

/** @param {Taught} taught */
async function forget({ name, id }) {
  if (id) await request("DELETE", `${PATH}?${new URLSearchParams({ name, id })}`);
}

export class Corrections {
  #picture;
  /** By outline: the tile as it was read, and what a box has been told of it. */
  #read;
  /** @type {Map<string, Taught>} */
  #taught;
  #onTaught;
  #queue = Promise.resolve();

  /**
   * @param {{tiles: Seen[]}[]} sets As they were read.
   * @param {unknown} picture
   * @param {Lessons} [taught] What `taught` was for these sets, before a reload.
   * @param {() => void} [onTaught] Follows each change in that.
   */
  constructor(sets, picture, taught = [], onTaught = () => {}) {
    this.#taught = new Map(taught);
    this.#onTaught = onTaught;
    this.#picture = picture;
    this.#read = byOutline(sets);
  }

  /** @returns {Lessons} */
  get taught() {
    return [...this.#taught];
  }

  /**
   * Brings the box called `name`, if any, in line with the table as it now stands.
   * @param {{tiles: Seen[]}[]} sets
   * @param {string} name
   */
  follow(sets, name) {
    if (!this.#picture) return;
    // Teaching is a by-product: when it fails, the correction itself still stands.
    this.#queue = this.#queue.then(reported(() => this.#follow(byOutline(sets), name)));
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
      if (taught) await this.#forget(key, taught);
      if (answered && name) await this.#teach(name, seen);
    }
  }

  /**
   * @param {string} key
   * @param {Taught} [taught]
   */
  #note(key, taught) {
    if (taught) this.#taught.set(key, taught);
    else this.#taught.delete(key);
    this.#onTaught();
  }

  /**
   * @param {string} key
   * @param {Taught} taught
   */
  async #forget(key, taught) {
    await forget(taught).catch((error) => {
      if (error.code !== "unknown_tiles") throw error; // it went with its box
    });
    this.#note(key);
  }

  /**
   * @param {string} name
   * @param {Outlined} seen
   */
  async #teach(name, { tile, outline }) {
    const { photo, placed } = await snapshot(this.#picture);
    const fields = { name, labels: JSON.stringify({ tile, outline: placed(outline) }), photo };
    /** @type {Api.CorrectionAdded} */
    let added = await post(PATH, form(fields)).catch((/** @type {{status: number}} */ error) => {
      // Asking again at each later change would get the same answer.
      if (error.status === BAD_REQUEST) this.#note(String(outline), { name, tile });
      throw error;
    });
    // A held correction is stored too, under the id that it keeps when it is confirmed.
    this.#note(String(outline), { name, tile, id: added.id });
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
  }
}
