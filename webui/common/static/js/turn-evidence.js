// @ts-check
// The ruling on a turn, the rule behind it, and the two tables with what came, went and moved.

import { h } from "./dom.js";
import { beforeAndAfter, playView, rulesView } from "./evidence.js";
import { _ } from "./sentences.js";
import { markedSets, setView } from "./set.js";

/**
 * Goes under the verdict's banner. Its styles are in parts.css.
 * @param {Api.Side} before
 * @param {Api.Side} after
 * @param {Partial<Api.TurnVerdict>} verdict
 */
export function turnEvidence(before, after, verdict) {
  /** @type {Api.JudgedSet[]} */
  const sets = markedSets(verdict);
  const faults = sets.filter(({ status, mark }) => status === "invalid" && !mark);
  const listed = faults.map((set) => setView(set));
  return [
    beforeAndAfter(before, after, verdict),
    rulesView({ ...verdict, notes: [] }),
    verdict.status === "valid" && playView(verdict),
    faults.length > 0 && h("ul", { class: "sets", "aria-label": _("Sets") }, listed),
  ];
}
