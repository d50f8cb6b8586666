// @ts-check
// The camera of a child who learns, plays alone or shows a rack: the live picture, marks on it, and a call each
// time that the tiles come to rest. Where there is no live picture, photos stand in.

import { readPhoto } from "../api.js";
import { h, setChildren, svg } from "../dom.js";
import { corrected } from "../doubts.js";
import { showNotice } from "../notice.js";
import { choosePhoto } from "../photo-picker.js";
import { reported } from "../reported.js";
import { pauseWatching } from "../stream.js";
import { LiveView } from "./view.js";

/** @typedef {{sets: Api.ReadSet[], width: number, height: number, version?: string, preview?: Api.Preview | null}} Resting */

export class TileCamera {
  /** Drawn over the picture, in its pixels. @type {SVGElement} */
  overlay = svg("svg", { "aria-hidden": "true" });
  #still = h("img", { alt: "", hidden: true });
  #resume = pauseWatching();
  #options;
  #feed;
  /** @type {((resting: Resting) => Promise<unknown>) | null} */
  #listener = null;
  /** @type {Resting | null} */
  #resting = null;
  #busy = false;

  /** @param {Api.Options} options */
  constructor(options) {
    const view = new LiveView({
      path: `/api/live/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`,
      ownTiles: true,
      options: () => ({ ...options, private: true }),
      onState: (state) => this.#changed(state),
      onPhoto: reported(() => this.#photograph()),
    });
    this.#options = options;
    this.#feed = view.feed;
    /** @type {HTMLElement} */
    this.element = h("div", { class: "tile-camera" }, this.#still, view.element, this.overlay);
    this.#feed.film();
  }

  /**
   * `listener` hears of the tiles as they lie now, and then of every change. Null stops it.
   * @param {((resting: Resting) => Promise<unknown>) | null} listener
   */
  listen(listener) {
    [this.#listener, this.#resting] = [listener, null];
    this.overlay.replaceChildren();
    // A video pauses when it is taken out of the page.
    requestAnimationFrame(() => this.#feed.camera.video.play().catch(() => {}));
  }

  /** Resolves to the tiles once hands are away. @returns {Promise<Resting>} */
  async look() {
    if (!this.#feed.camera.running && this.#resting?.preview) return this.#resting;
    return this.#remember(await this.#feed.look());
  }

  /** Lets someone say what really lies there. */
  async correct() {
    const resting = await this.look();
    const told = await corrected(resting, this.#options);
    if (!told) return;
    if (resting.version) await this.#feed.correct(resting.version, told.sets);
    else await this.#tell({ ...resting, sets: told.sets });
  }

  /**
   * Rings the tiles of some of the sets that came to rest last.
   * @param {readonly number[]} indices
   * @param {string} status
   */
  ring(indices, status) {
    const tiles = indices.flatMap((index) => this.#resting?.sets[index]?.tiles ?? []);
    const outlines = tiles.flatMap(({ outline }) => (outline ? [outline.join(" ")] : []));
    setChildren(
      this.overlay,
      outlines.map((points) => svg("polygon", { points, "data-status": status })),
    );
  }

  /** A phone gives its camera to one picture at a time. @param {() => Promise<unknown>} other */
  async lendTo(other) {
    this.#feed.camera.stop();
    await other();
    this.#feed.film();
  }

  stop() {
    this.#listener = null;
    this.#feed.close();
    this.#resume();
  }

  /** @param {Resting} resting */
  #remember(resting) {
    this.#resting = resting;
    this.overlay.setAttribute("viewBox", `0 0 ${resting.width} ${resting.height}`);
    return resting;
  }

  /** @param {Resting} resting */
  async #tell(resting) {
    this.#busy = true;
    try {
      await this.#listener?.(this.#remember(resting));
    } catch (error) {
      const { message, code } = /** @type {Error & {code?: string}} */ (error);
      showNotice(message);
      if (code === "offline") this.#resting = null; // so that it is told again
    }
    this.#busy = false;
  }

  async #photograph() {
    const photo = await choosePhoto({ capture: true });
    if (!photo) return;
    /** @type {Api.PhotoReading} */
    const reading = await readPhoto(photo, this.#options);
    Object.assign(this.#still, { src: reading.preview?.url, hidden: false });
    await this.#tell(reading);
  }

  /** @param {Api.LiveState} state */
  #changed({ reading }) {
    this.#still.hidden ||= this.#feed.camera.running;
    const isNews = reading && reading.version !== this.#resting?.version;
    if (isNews && this.#listener && !this.#busy) this.#tell(reading);
  }
}
