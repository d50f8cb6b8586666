// One step of the set-up at a time.

import { button, h, setChildren } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";

/** What a step resolves to when someone goes back. */
export const BACK = Symbol("back");

export function showStep(title, content, back) {
  const heading = h("h1", { tabindex: -1 }, title);
  setChildren(document.getElementById("step"), h("header", { class: "row" }, back, heading), content);
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Shows what `build(next)` returns. Resolves to the value given to `next`, or to BACK. */
export function step(title, build, spoken = title) {
  say(spoken);
  return new Promise((next) => showStep(title, build(next), button(_("Back"), { icon: "back", kind: "round", onclick: () => next(BACK) })));
}

export const nextButton = (attributes) => button(_("Next"), { icon: "next", kind: "primary big", ...attributes });

/** A form whose Next button gives `value()`, once the browser has found its fields in order. */
export function stepForm(next, value, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    next(value());
  };
  return h("form", { class: "stack", onsubmit }, content, nextButton({ type: "submit" }));
}
