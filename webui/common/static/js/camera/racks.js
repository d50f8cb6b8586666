// @ts-check
// Frosts the racks in a live picture, and asks once about what may be one.

import { button, h, icon, setChildren } from "../dom.js";
import { centre } from "../geometry.js";
import { _ } from "../sentences.js";
import { say } from "../speech.js";

/** @param {number[]} share */
const percent = (share) => share.map((part) => `${part * 100}%`);

/**
 * @param {Api.HiddenRack} rack
 * @param {[number, number]} size
 */
function frost({ outline, sure }, [width, height]) {
  const corners = outline.map(([x, y]) => [x / width, y / height]);
  const pane = h("div", { class: "live-frost" });
  pane.style.clipPath = `polygon(${corners.map((corner) => percent(corner).join(" "))})`;
  const sign = h("span", { class: "live-secret" }, icon(sure ? "locked" : "unsure"));
  const [left, top] = percent(centre(corners));
  Object.assign(sign.style, { left, top });
  return [pane, sign];
}

/** @param {(id: number, isRack: boolean) => void} onAnswer */
export function createRacksView(onAnswer) {
  const panes = h("div", { "aria-hidden": "true" });
  const question = h("div", { role: "status" });
  let drawn = "";
  /** @type {number | undefined} */
  let asked;

  /**
   * The question keeps to the other half of the picture.
   * @param {Api.HiddenRack} rack
   * @param {number} height
   */
  function ask({ id, outline }, height) {
    const words = _("Is this someone's rack?");
    /** @type {(label: string, name: string, isRack: boolean) => HTMLElement} */
    const answer = (label, name, isRack) =>
      button(label, { icon: name, kind: "round", onclick: () => onAnswer(id, isRack) });
    say(words);
    const answers = [answer(_("Yes"), "valid", true), answer(_("No"), "invalid", false)];
    return h(
      "p",
      { class: `live-question ${centre(outline)[1] < height / 2 ? "low" : ""}` },
      h("span", {}, words),
      answers,
    );
  }

  /** @param {Api.LiveState} state */
  function show({ racks = [], size }) {
    const now = JSON.stringify(racks);
    if (now === drawn) return;
    drawn = now;
    setChildren(panes, size && racks.map((rack) => frost(rack, size)));
    const unclear = racks.find(({ sure }) => !sure);
    if (unclear?.id !== asked) setChildren(question, unclear && size && ask(unclear, size[1]));
    asked = unclear?.id;
  }
  return { panes, question, show };
}
