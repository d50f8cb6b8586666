// The verdict on a whole table, shown big and said aloud.

import { button, h, setChildren } from "./dom.js";
import { _ } from "./sentences.js";
import { chime } from "./sounds.js";
import { say } from "./speech.js";
import { badge } from "./tile.js";

function spoken({ message, sets = [], advice_messages: advice = [] }) {
  const first = sets.find((set) => set.status === "invalid");
  return [message, first?.message, ...advice].filter(Boolean).join(" ");
}

export function announce(verdict) {
  chime(verdict.status);
  say(spoken(verdict));
}

/** Returns `{element, show(verdict)}`. The element is a live region, so keep it in the page. */
export function createBanner() {
  const element = h("div", { role: "status" });
  function show(verdict) {
    setChildren(
      element,
      verdict &&
        h(
          "div",
          { class: "banner", "data-status": verdict.status },
          badge(verdict.status),
          h("div", {}, h("p", {}, verdict.message), verdict.advice_messages?.map((text) => h("p", { class: "soft" }, text))),
          button(_("Say it"), { icon: "speak", kind: "round", onclick: () => say(spoken(verdict), { asked: true }) }),
        ),
    );
  }
  return { element, show };
}
