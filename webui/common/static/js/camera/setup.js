// Where to stand the camera, and a test of whether it reads a tile in each corner.

import { button, h, icon, setChildren } from "../dom.js";
import { centre, distance } from "../geometry.js";
import { _ } from "../sentences.js";
import { findVoice, missingVoiceHelp, say } from "../speech.js";
import { chime } from "../sounds.js";

const WHOLE_PICTURE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const INSET = 0.27; // of the way from a corner to the middle: a whole tile fits there
const NEAR = 0.3; // of the same way, from the mark

export function guide() {
  const way = (file, words) => h("figure", {}, h("img", { src: `/static/common/pictures/${file}.svg`, alt: "", width: 240, height: 160 }), h("figcaption", {}, words));
  return h(
    "div",
    { class: "live-guide" },
    way("phone-stand", _("Stand a phone on something tall, looking down.")),
    way("webcam-stand", _("Or point a webcam down at the tiles.")),
  );
}

/** Marks the play area's corners on the picture, and ticks each in which a tile is surely read. */
export class CornerTest {
  marks = h("div", { class: "live-corners", "aria-hidden": "true" });
  #words = h("p", { role: "status" });
  #voice = h("p", { class: "soft", role: "status" });
  #passed = new Set();
  #spots;

  constructor(area, onDone) {
    const corners = area ?? WHOLE_PICTURE;
    const middle = centre(corners);
    this.#spots = corners.map((corner) => ({
      at: corner.map((value, axis) => value + (middle[axis] - value) * INSET),
      reach: distance(corner, middle) * NEAR,
    }));
    this.element = h(
      "div",
      { class: "card stack live-test" },
      this.#words,
      h(
        "div",
        { class: "row" },
        button(_("Ready"), { icon: "valid", kind: "primary", onclick: onDone }),
        button(_("Try the voice"), { icon: "speak", onclick: () => this.#tryVoice() }),
      ),
      this.#voice,
    );
    this.#draw();
  }

  see({ sets, width, height }) {
    const tiles = sets.flatMap((set) => set.tiles).filter(({ sure, outline }) => sure && outline);
    const places = tiles.map(({ outline }) => centre(outline)).map(([x, y]) => [x / width, y / height]);
    const read = this.#spots.filter((spot) => !this.#passed.has(spot) && places.some((place) => distance(place, spot.at) < spot.reach));
    if (!read.length) return;
    for (const spot of read) this.#passed.add(spot);
    chime("valid");
    this.#draw();
  }

  async #tryVoice() {
    if (await findVoice()) say(_("Hello! Let's play rummy."), { asked: true });
    else this.#voice.textContent = missingVoiceHelp();
  }

  #draw() {
    const left = this.#spots.length - this.#passed.size;
    this.#words.textContent = left
      ? _("Lay a tile on each mark, to see if I can read it there. Marks to go: {n}.", { n: left })
      : _("I can read tiles in every corner!");
    const mark = (spot) => {
      const passed = this.#passed.has(spot);
      const element = h("span", { "data-status": passed && "valid" }, icon(passed ? "valid" : "plus"));
      Object.assign(element.style, { left: `${spot.at[0] * 100}%`, top: `${spot.at[1] * 100}%` });
      return element;
    };
    setChildren(this.marks, this.#spots.map(mark));
  }
}
