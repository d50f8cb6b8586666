// @ts-check
// "What just happened?": the last good table beside the present one, and a slider to go back.

import { post } from "./api.js";
import { announce, createBanner } from "./banner.js";
import { openDialog } from "./dialog.js";
import { button, h, setChildren } from "./dom.js";
import { sideView } from "./evidence.js";
import { heldBack } from "./offers.js";
import { reported } from "./reported.js";
import { _, language } from "./sentences.js";
import { turnEvidence } from "./turn-evidence.js";

/** @param {number} seconds */
function ago(seconds) {
  const words = new Intl.RelativeTimeFormat(language);
  return seconds < 60
    ? words.format(-Math.max(1, seconds), "second")
    : words.format(-Math.round(seconds / 60), "minute");
}

/**
 * Resolves to one change of a live table; without a `number`, to the latest.
 * @param {string} path
 * @param {Api.RewindRequest} fields
 * @returns {Promise<Api.Moment>}
 */
export const loadMoment = (path, fields) => post(`${path}/rewind`, fields);

/**
 * The slider keeps the moments that there were when it was made, whatever the hands do meanwhile.
 * @param {number[]} numbers
 * @param {(number: number) => void} onMove
 */
function slider(numbers, onMove) {
  const last = numbers.length - 1;
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: last,
    "aria-label": _("Go back in time"),
    oninput: () => step(0),
  });
  const earlier = button(_("Earlier"), { icon: "back", kind: "round", onclick: () => step(-1) });
  const later = button(_("Later"), { icon: "next", kind: "round", onclick: () => step(1) });
  /** @param {number} by */
  function step(by) {
    input.valueAsNumber += by;
    onMove(numbers[input.valueAsNumber]);
  }
  return h("div", { class: "row rewind-slider" }, earlier, input, later);
}

/**
 * @param {string} path
 * @param {Api.Options} options
 */
async function openRewind(path, options) {
  const latest = await loadMoment(path, options);
  const banner = createBanner();
  const when = h("p", { class: "soft rewind-when" });
  const evidence = h("div", { class: "stack" });
  let wanted = latest.number;

  /** @param {Api.Moment} moment */
  function show({ number, seconds_ago: seconds, before, after, verdict, message }) {
    if (number !== wanted) return;
    const said = verdict ? heldBack(verdict) : { status: "empty", message };
    banner.show(said);
    announce(said);
    when.textContent = number === null ? "" : ago(seconds);
    const both = before && after && said === verdict && turnEvidence(before, after, verdict);
    setChildren(evidence, both || (after && sideView(null, after)));
  }

  /** @param {number} number */
  async function goTo(number) {
    wanted = number;
    show(await loadMoment(path, { ...options, number }));
  }

  show(latest);
  const back = latest.numbers.length > 1 && slider(latest.numbers, reported(goTo));
  const whole = h("div", { class: "stack rewind" }, banner.element, evidence);
  await openDialog(_("What just happened?"), () => [whole, h("footer", {}, back, when)]);
}

/**
 * For the live table at `path`. A game's table brings its own options.
 * @param {string} path
 * @param {() => Api.Options} [options]
 * @returns {HTMLButtonElement}
 */
export function rewindButton(path, options = () => ({})) {
  let open = false;
  async function onclick() {
    if (open) return;
    open = true;
    await reported(openRewind)(path, options());
    open = false;
  }
  return button(_("What just happened?"), { icon: "clock", onclick });
}
