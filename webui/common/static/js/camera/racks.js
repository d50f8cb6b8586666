// @ts-check
// Blurs a live picture outside the play zone, covers its racks, and asks about what may be one.

import { createDiffers } from "../changes.js";
import { button, h, icon, setChildren } from "../dom.js";
import { centre } from "../geometry.js";
import { _ } from "../sentences.js";
import { say } from "../speech.js";

/** @param {number[]} share */
const percent = (share) => share.map((part) => `${part * 100}%`);

/** @type {(rack: Api.HiddenRack, size: [number, number], asked: boolean) => unknown} */
function frost({ outline }, [width, height], asked) {
  const corners = outline.map(([x, y]) => [x / width, y / height]);
  const pane = h("div", { class: "live-frost" });
  pane.style.clipPath = `polygon(${corners.map((corner) => percent(corner).join(" "))})`;
  const sign = h("span", { class: "live-secret" }, icon(asked ? "unsure" : "locked"));
  const [left, top] = percent(centre(corners));
  Object.assign(sign.style, { left, top });
  return [pane, sign];
}

/** @param {(id: number, isRack: boolean) => void} onAnswer */
export function createRacksView(onAnswer) {
  const [blur, covers] = [h("div", { class: "live-blur" }), h("div")];
  const panes = h("div", { "aria-hidden": "true" }, blur, covers);
  const question = h("div", { role: "status" });
  const [differs, doubted] = [createDiffers(), new Set()];

  /**
   * The question keeps to the other half of the picture.
   * @param {Api.HiddenRack} rack
   * @param {number} height
   */
  function ask({ id, outline }, height) {
    const words = _("Is this someone's rack?");
    /** @type {(label: string, name: string, isRack: boolean) => HTMLElement} */
    const answer = (label, name, isRack) =>
      button(label, {
        icon: name,
        kind: "round",
        onclick: () => [doubted.delete(id), onAnswer(id, isRack)],
      });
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
  function show({ racks = [], zone = [], size }) {
    const hole = zone.map(([x, y]) => percent(size ? [x / size[0], y / size[1]] : []).join(" "));
    const rim = "0 0, 100% 0, 100% 100%, 0 100%, 0 0";
    blur.style.clipPath = hole.length ? `polygon(evenodd, ${rim}, ${hole}, ${hole[0]})` : "";
    const unclear = racks.find(({ id, sure }) => !sure || doubted.has(id));
    if (differs("racks", racks, unclear))
      setChildren(covers, size && racks.map((rack) => frost(rack, size, rack === unclear)));
    if (differs("asked", unclear?.id))
      setChildren(question, unclear && size && ask(unclear, size[1]));
  }

  /** Asks about each rack in turn, so that only the one that is none is shown. */
  const doubt = (/** @type {Api.HiddenRack[]} */ racks) => racks.map(({ id }) => doubted.add(id));
  return { panes, question, show, doubt };
}
