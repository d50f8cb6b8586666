// @ts-check
// What the referee has to say: its face, a picture, one sentence, and a button that says it again.

import { character, moodOf, setMood } from "./character.js";
import { button, h, setChildren } from "./dom.js";
import { _ } from "./sentences.js";
import { say } from "./speech.js";

/**
 * @typedef {object} Manner
 * @property {string} [status] A verdict's, which colours the card.
 * @property {import("./character.js").Mood} [mood] By default, what goes with the status.
 * @property {string} [more] Spoken after the sentence.
 * @property {string} [instead] Spoken in its place.
 * @property {boolean} [aloud]
 */

export function createVoiceCard() {
  const face = character();
  const words = h("div", { role: "status" });
  let spoken = "";
  const onclick = () => say(spoken, { asked: true });
  const again = button(_("Say it"), { icon: "speak", kind: "round", onclick });
  /** @type {HTMLElement} */
  const element = h("div", { class: "banner voice-card" }, face, words, again);

  /**
   * @param {unknown} picture
   * @param {string} sentence
   * @param {Manner} [manner]
   */
  function show(picture, sentence, manner = {}) {
    const { status = "asking", mood, more = "", instead, aloud = true } = manner;
    spoken = instead ?? `${sentence} ${more}`.trim();
    element.dataset.status = status;
    setMood(face, mood ?? (status === "asking" ? "pointing" : moodOf(status)));
    const drawn = h("span", { class: "picture", "aria-hidden": "true" }, picture);
    setChildren(words, drawn, h("p", {}, sentence));
    if (aloud) say(spoken);
  }
  return { element, show };
}
