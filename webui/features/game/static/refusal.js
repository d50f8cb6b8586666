// @ts-check
// A move that was not allowed: the tiles at fault, the rule and the ways on.

import { button, h } from "/static/common/js/dom.js";
import { turnView } from "/static/common/js/explain-turn.js";
import { outlinesView } from "/static/common/js/photo-view.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { markedSets, setView } from "/static/common/js/set.js";
import { showPutBack } from "./put-back.js";
import { change } from "./state.js";
import { showReplay } from "./timeline.js";

/** @type {(verdict: Api.TurnVerdict) => Api.TurnSet[]} */
const setsAtFault = (verdict) =>
  markedSets(verdict).filter((/** @type {Api.TurnSet} */ set) => set.status === "invalid");

/** @param {Api.RefusedMove} refusal */
export function faultsView({ verdict }) {
  const sets = setsAtFault(verdict).map((set) => setView(set));
  const scene = turnView(verdict);
  return [
    sets.length > 0 && h("ul", { class: "sets", "aria-label": _("Sets") }, sets),
    scene && h("div", { class: "card" }, scene),
  ];
}

/**
 * To lay over the live picture. A set that lost a tile is marked where it lay.
 * @param {Api.RefusedMove} refusal
 */
export function marksView({ verdict, before, after }) {
  const gone = before.sets.flatMap(({ tiles }, set) => {
    const at = verdict.taken_from.flatMap(([s, place]) => (s === set ? [place] : []));
    return at.length > 0 ? [{ tiles, at }] : [];
  });
  /** @type {(side: Api.Side, sets: object[]) => unknown} */
  const marks = ({ preview }, sets) =>
    preview &&
    outlinesView(
      preview,
      sets.map((set) => ({ ...set, status: "invalid" })),
    );
  return gone.length > 0 ? marks(before, gone) : marks(after, setsAtFault(verdict));
}

/** @param {Api.RefusedMove} refusal */
export function waysOn(refusal) {
  const onclick = reported(() => change("/refusal", { action: "hide" }));
  return [
    button(_("Try again"), { icon: "once-more", kind: "primary", onclick }),
    Boolean(refusal.verdict.put_back?.length) &&
      button(_("Put it back"), { icon: "undo", onclick: showPutBack }),
    button(_("Replay"), { icon: "whistle", onclick: showReplay }),
  ];
}
