// The picture of a live table: this device's video or another's frames, with outlines over it.

import { createDiffers } from "../changes.js";
import { button, h, icon, setChildren } from "../dom.js";
import { outlinesView } from "../photo-view.js";
import { _ } from "../sentences.js";
import { markedSets } from "../set.js";
import { isTurned } from "./own-area.js";

const PATIENCE_MS = 6000; // in a followed game, a hand over the table is a child at play

const unmarked = (sets) => sets.map(({ tiles }) => ({ tiles: tiles.map(({ tile, outline }) => ({ tile, outline })) }));

/** A verdict has the reading's sets in their order, but need not know where they lie. */
const marked = (sets, verdict) =>
  verdict.sets.length === sets.length
    ? markedSets(verdict).map((set, index) => ({ ...set, tiles: sets[index].tiles.map((tile, place) => ({ ...tile, ...set.tiles[place], outline: tile.outline })) }))
    : unmarked(sets);

function activityView(activity, resume) {
  if (activity === "covered") return [icon("live-hand"), _("Hands away, please")];
  if (activity === "paused") return [icon("pause"), _("I am not looking"), button(_("Look again"), { icon: "live", onclick: resume })];
  return null;
}

export class Screen {
  #mirror = h("img", { alt: _("The table, live"), hidden: true });
  #outlines = h("div");
  #chip = h("p", { class: "live-chip" });
  #feed;
  #onTile;
  #differs = createDiffers();
  #uncovered = 0;

  constructor(feed, onTile) {
    this.#feed = feed;
    this.#onTile = onTile;
    this.element = h("div", { class: "live-screen" }, feed.camera.video, this.#mirror, this.#outlines, this.#chip);
  }

  /** With no `verdict`, sets are outlined and nothing is said of them. */
  show({ area, verdict }) {
    const { state, camera, paused } = this.#feed;
    if (state.activity !== "covered") this.#uncovered = performance.now();
    const playing = state.following && state.activity === "covered" && performance.now() - this.#uncovered < PATIENCE_MS;
    const activity = paused ? "paused" : playing ? "moving" : state.activity;
    const reading = activity === "steady" && state.reading;
    const own = camera.wanted && !camera.trouble;
    camera.video.hidden = !own;
    // Clipped and not hidden in a pause, because phones stop a video that is not shown.
    const corners = activity === "paused" || (own && isTurned(camera)) ? [[0, 0]] : area;
    camera.video.style.clipPath = corners ? `polygon(${corners.map(([x, y]) => `${x * 100}% ${y * 100}%`)})` : "";
    this.#follow(!own && activity !== "paused" && state.frame);

    const { videoWidth, videoHeight } = camera.video;
    const shape = own ? videoWidth / videoHeight : this.#mirror.naturalWidth / this.#mirror.naturalHeight;
    if (shape) this.element.style.setProperty("--shape", shape);
    this.element.dataset.activity = activity ?? "moving";
    if (this.#differs("activity", activity)) setChildren(this.#chip, activityView(activity, () => this.#feed.resume()));
    if (this.#differs("outlines", reading?.sets, verdict)) {
      const sets = reading && (verdict ? marked(reading.sets, verdict) : unmarked(reading.sets));
      setChildren(this.#outlines, reading && outlinesView(reading, sets, { onTile: this.#onTile }));
    }
  }

  /** Fetches the newest frame, unless one is still on its way. */
  #follow(frame) {
    this.#mirror.hidden = !frame || !this.#mirror.naturalWidth;
    if (!frame) {
      this.#differs("frame", null);
      this.#mirror.removeAttribute("src");
    } else if (this.#mirror.complete && this.element.isConnected && this.#differs("frame", frame)) {
      this.#mirror.src = `${this.#feed.path}/frame?${frame}`;
    }
  }
}
