// @ts-check
// A move that was not allowed: the tiles at fault, the rule and the ways on.

import { holdButton } from "/static/common/js/asking.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h } from "/static/common/js/dom.js";
import { corrected } from "/static/common/js/doubts.js";
import { beforeAndAfter, rulesView } from "/static/common/js/evidence.js";
import { turnView } from "/static/common/js/explain-turn.js";
import { outlinesView } from "/static/common/js/photo-view.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { markedSets, setView } from "/static/common/js/set.js";
import { showPutBack } from "./put-back.js";
import { change, correct, currentGame } from "./state.js";

/** @type {(fields: Api.Appeal) => Promise<void>} */
const appeal = reported((/** @type {Api.Appeal} */ fields) => change("/refusal", fields));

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
export const evidenceView = ({ before, after, verdict }) => [
  beforeAndAfter(before, after, verdict),
  rulesView(verdict),
];

/**
 * Takes a refused move out of the history, and out of the child's mistakes.
 * @type {(refusal: Api.RefusedMove, revision: number, close: (action: () => unknown) => void) => HTMLElement}
 */
export const withdrawButton = ({ number }, revision, close) =>
  holdButton(
    _("That is not what happened"),
    () => close(() => correct({ action: "withdraw", revision, number })),
    { icon: "undo" },
  );

/** @param {Api.RefusedMove} refusal */
async function explain(refusal) {
  const { revision, options } = currentGame();
  async function reread() {
    const sets = (await corrected(refusal.after, options))?.sets;
    if (sets) await appeal({ action: "reread", revision, sets });
  }
  const action = await openDialog(
    refusal.why,
    (/** @type {(a: () => unknown) => void} */ close) => {
      /** @type {(fields: Api.Appeal) => () => void} */
      const asking = (fields) => () => close(() => appeal({ revision, ...fields }));
      const ignore = refusal.strays.slice(0, 1).map((tile) => {
        const onclick = asking({ action: "ignore", tile });
        return button(_("Ignore this stray tile"), { icon: "bin", onclick });
      });
      const misread = { icon: "magnifier", onclick: () => close(reread) };
      return [
        evidenceView(refusal),
        h(
          "div",
          { class: "row centred" },
          ignore,
          refusal.after.preview && button(_("You read it wrong"), misread),
          holdButton(_("Allow it"), asking({ action: "allow" })),
          withdrawButton(refusal, revision, close),
        ),
      ];
    },
  );
  await action?.();
}

/** @param {Api.RefusedMove} refusal */
export function waysOn(refusal) {
  const onclick = () => appeal({ action: "hide" });
  return [
    button(_("Try again"), { icon: "once-more", kind: "primary", onclick }),
    Boolean(refusal.verdict.put_back?.length) &&
      button(_("Put it back"), { icon: "undo", onclick: showPutBack }),
    button(_("Why?"), { icon: "scales", onclick: () => reported(explain)(refusal) }),
  ];
}
