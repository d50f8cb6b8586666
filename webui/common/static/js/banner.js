// The verdict on a whole table, shown big and said aloud.

import { button, h, setChildren } from "./dom.js";
import { turnView } from "./explain-turn.js";
import { offerView } from "./offers.js";
import { _ } from "./sentences.js";
import { chime } from "./sounds.js";
import { say } from "./speech.js";
import { badge } from "./tile.js";

function spoken({ message, sets = [], advice_messages: tips = [] }) {
  const first = sets.find((set) => set.status === "invalid" && !set.mark);
  return [message, first?.message, first?.fix?.message, ...tips].filter(Boolean).join(" ");
}

/** Advice on the photo, and the rulings that no single set shows. */
function advice({ advice_messages: tips = [], notes = [], sets = [] }) {
  const shown = sets.flatMap((set) => set.notes ?? []);
  return [...tips, ...notes.filter((note) => !shown.includes(note))].map((text) => h("p", { class: "soft" }, text));
}

/** One mark for each set, the right ones first, for a child who cannot read the count. */
function tally({ sets = [] }) {
  if (sets.some(({ mark }) => mark)) return null; // the sets are not what is being counted
  const marks = ["valid", "invalid", "unsure"].flatMap((status) => sets.filter((set) => set.status === status).map(() => badge(status)));
  return marks.length > 1 && h("p", { class: "row tally", "aria-hidden": "true" }, marks);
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
          h("div", {}, h("p", {}, verdict.message), tally(verdict), turnView(verdict), advice(verdict), offerView(verdict)),
          button(_("Say it"), { icon: "speak", kind: "round", onclick: () => say(spoken(verdict), { asked: true }) }),
        ),
    );
  }
  return { element, show };
}
