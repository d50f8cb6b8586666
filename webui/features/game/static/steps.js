// @ts-check
// A few steps, one at a time. The browser's Back goes back one step, as the page's own does.

import { byId } from "/static/common/js/by-id.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { clearNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";

/** @typedef {{title: string, build: (next: () => void) => unknown}} Step */

const start = byId("start");
const holder = byId("step");

/** @type {Step[]} */
let steps = [];

function show() {
  const at = history.state?.step;
  const step = steps[at];
  clearNotice();
  start.hidden = Boolean(step);
  if (!step) return holder.replaceChildren();
  const back = button(_("Back"), { icon: "back", kind: "round", onclick: () => history.back() });
  const heading = h("h1", { tabindex: -1 }, step.title);
  const content = step.build(() => goTo(at + 1));
  setChildren(holder, h("header", { class: "row" }, back, heading), content);
  heading.focus();
  say(step.title);
}

/** @param {number} step */
function goTo(step) {
  history.pushState({ step }, "");
  show();
}

/** @param {Step[]} given The last one leaves the page. */
export function walkThrough(given) {
  steps = given;
  goTo(0);
}

addEventListener("popstate", show);
