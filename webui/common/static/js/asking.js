// Questions that are said aloud, and the ways to answer them. The styles are in parts.css.

import { openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { playerButtons } from "./players.js";
import { _ } from "./sentences.js";
import { say } from "./speech.js";

const HOLD_MS = 800; // longer than any tap; parts.css fills the button in the same time

/** A dialog whose title, and the question under it, are also said aloud. */
export function ask(question, build) {
  const answer = openDialog(question, build);
  const more = document.body.lastElementChild.querySelector(".question h3");
  say(more ? `${question}. ${more.textContent}` : question);
  return answer;
}

/** Two big answers, a tick and a cross. Neither stands out: the referee wants the truth. */
export const yesOrNo = (answer) =>
  h(
    "div",
    { class: "answers" },
    button(_("Yes"), { icon: "valid", onclick: () => answer(true) }),
    button(_("No"), { icon: "invalid", onclick: () => answer(false) }),
  );

/** A button for grown-ups: a finger or a mouse must hold it. A keyboard or screen reader need not. */
export function holdButton(label, onHold, { icon: name = "grown-up", kind = "" } = {}) {
  let timer = null;
  let since = 0;
  const release = () => {
    clearTimeout(timer);
    timer = null;
    element.classList.remove("holding");
  };
  const element = button(label, {
    icon: name,
    kind: `hold ${kind}`,
    title: _("Grown-ups: press and hold."),
    onpointerdown({ timeStamp }) {
      release();
      since = timeStamp;
      element.classList.add("holding");
      timer = setTimeout(() => {
        release();
        onHold();
      }, HOLD_MS);
    },
    onpointerup({ timeStamp }) {
      if (!timer) return;
      release();
      // On a busy device the finger can lift before a timer that is overdue has run.
      if (timeStamp - since >= HOLD_MS) onHold();
      else tip.textContent = element.title;
    },
    onpointerleave: release,
    onpointercancel: release,
    oncontextmenu: (event) => event.preventDefault(),
    onclick: (event) => event.detail === 0 && onHold(),
  });
  const tip = element.appendChild(h("small", { "aria-hidden": "true" }));
  return element;
}

/** A number between a minus and a plus. Returns `{element, value()}`. */
export function counter(label, start, least, most) {
  const input = h("input", { type: "number", inputmode: "numeric", min: least, max: most, value: start, required: true, "aria-label": label });
  const element = h(
    "span",
    { class: "row counter" },
    button(_("One fewer"), { icon: "minus", kind: "round", onclick: () => input.stepDown() }),
    input,
    button(_("One more"), { icon: "plus", kind: "round", onclick: () => input.stepUp() }),
  );
  return { element, value: () => input.valueAsNumber };
}

/** Resolves to a count, or to undefined. */
export function askCount(question, picture, start, least, most) {
  const count = counter(question, start, least, most);
  return ask(question, (close) => {
    const onsubmit = (event) => {
      event.preventDefault();
      close(count.value());
    };
    return h(
      "form",
      { class: "stack", onsubmit },
      h("div", { class: "row centred" }, picture, count.element),
      button(_("Done"), { icon: "valid", kind: "primary", type: "submit" }),
    );
  });
}

/** Resolves to a seat, or to undefined. */
export const askWho = (question, players) => ask(question, (close) => playerButtons(players, close));
