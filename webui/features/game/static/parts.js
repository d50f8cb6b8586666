// Small things that the game's pages share.

import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { showNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";

const HOLD_MS = 800; // longer than any tap; parts.css fills the button in the same time
const MOST_BACKS = 24; // more tiles than this no longer look like a number

export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "{}");

export const animalName = (picture) =>
  ({ fox: _("Fox"), frog: _("Frog"), owl: _("Owl"), pig: _("Pig"), cat: _("Cat"), bear: _("Bear"), rabbit: _("Rabbit"), panda: _("Panda") })[picture];

export const avatar = ({ picture }, kind = "") => icon(`animal-${picture}`, `avatar ${kind}`);

/** A name keeps its own direction, whatever script it is in. */
export const nameView = ({ name }) => h("bdi", { class: "name" }, name);

/** A rack as others see it: the backs of its tiles. */
export const backs = (count) =>
  h("span", { class: "backs", "aria-hidden": "true" }, Array.from({ length: Math.min(count, MOST_BACKS) }, () => h("i")));

/** Wraps an action so that its failure is shown. */
export const reported = (action) => async (...values) => {
  try {
    return await action(...values);
  } catch (error) {
    showNotice(error.message);
    return undefined;
  }
};

/** A dialog whose title is also said aloud. */
export function ask(question, build) {
  say(question);
  return openDialog(question, build);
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

export const playerButtons = (players, pick) =>
  h(
    "div",
    { class: "row centred" },
    players.map((player, seat) => h("button", { type: "button", class: "button who", onclick: () => pick(seat) }, avatar(player), nameView(player))),
  );

/** Resolves to a seat, or to undefined. */
export const askWho = (question, players) => ask(question, (close) => playerButtons(players, close));
