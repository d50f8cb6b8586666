// The card at the top of a task or a hint: a picture, one sentence, and a button that says it again.

import { button, h, setChildren } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";

/** Returns `{element, show(picture, sentence, options)}`. `more` is spoken after the sentence, `instead` in its place. */
export function createVoiceCard() {
  const element = h("div", { class: "banner voice-card", role: "status" });
  let spoken = "";
  const again = button(_("Say it"), { icon: "speak", kind: "round", onclick: () => say(spoken, { asked: true }) });
  function show(picture, sentence, { status = "asking", more = "", instead, aloud = true } = {}) {
    spoken = instead ?? `${sentence} ${more}`.trim();
    element.dataset.status = status;
    setChildren(element, h("div", {}, h("span", { class: "picture", "aria-hidden": "true" }, picture), h("p", {}, sentence)), again);
    if (aloud) say(spoken);
  }
  return { element, show };
}
