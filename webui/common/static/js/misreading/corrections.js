// Teaches the chosen box each tile that is corrected on a photo. Undoing one takes it back.

import { form, post, request } from "../api.js";
import { numberOf } from "../tile.js";
import { snapshot } from "./snapshot.js";

const PATH = "/api/boxes/corrections";

const byOutline = (sets) =>
  new Map(sets.flatMap(({ tiles }) => tiles.filter(({ outline }) => outline).map((seen) => [String(seen.outline), seen])));

export class Corrections {
  #picture;
  /** By outline: the tile as it was read, and `{name, tile, id}` of what a box has been taught. */
  #read;
  #taught = new Map();
  #queue = Promise.resolve();

  constructor(sets, picture) {
    this.#picture = picture;
    this.#read = byOutline(sets);
  }

  /** Brings the box called `name`, if any, in line with the table as it now stands. */
  follow(sets, name) {
    // Teaching is a by-product: when it fails, the correction itself still stands.
    if (this.#picture) this.#queue = this.#queue.then(() => this.#follow(byOutline(sets), name)).catch(console.warn);
  }

  /** A tile's outline from its true top left: a 6 that was read as a 9 was seen upside down. */
  upright({ tile, outline }) {
    const read = this.#read.get(String(outline))?.tile ?? tile;
    const flipped = String([numberOf(read), numberOf(tile)].sort()) === "6,9";
    return flipped ? [...outline.slice(2), ...outline.slice(0, 2)] : outline;
  }

  async #follow(now, name) {
    for (const [key, read] of this.#read) {
      const seen = now.get(key);
      // Answering a question teaches too, also when the first guess was right.
      const answered = seen && seen.sure !== false && (seen.tile !== read.tile || read.sure === false);
      const taught = this.#taught.get(key);
      if (answered && taught?.tile === seen.tile) continue;
      if (taught) {
        await request("DELETE", `${PATH}?${new URLSearchParams({ name: taught.name, id: taught.id })}`);
        this.#taught.delete(key);
      }
      if (answered && name) this.#taught.set(key, await this.#teach(name, seen));
    }
  }

  async #teach(name, { tile, outline }) {
    const { photo, placed } = await snapshot(this.#picture);
    const { id } = await post(PATH, form({ name, labels: JSON.stringify({ tile, outline: placed(outline) }), photo }));
    return { name, tile, id };
  }
}
