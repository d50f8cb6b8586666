// @ts-check
// The timeline of a game, and any of its turns or refused moves as a dispute.

import { get } from "/static/common/js/api.js";
import { holdButton } from "/static/common/js/asking.js";
import { openDialog } from "/static/common/js/dialog.js";
import { h, icon } from "/static/common/js/dom.js";
import { beforeAndAfter, playView, rulesView } from "/static/common/js/evidence.js";
import { avatar, playerButtons } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { evidenceView, withdrawButton } from "./refusal.js";
import { change, correct, currentGame, gamePath } from "./state.js";

/** @type {Record<string, string>} */
const TURN_ICONS = { played: "tiles", drew: "draw", passed: "skip" };

/** @type {(line: Api.Dispute) => boolean} */
const isTurn = ({ kind, seat }) =>
  kind in TURN_ICONS || (kind === "table_accepted" && seat !== null);

/**
 * Resolves to whether the history was changed.
 * @type {(number: number, revision: number) => Promise<boolean>}
 */
async function showDispute(number, revision) {
  /** @type {Api.Dispute} */
  const line = await get(gamePath(`/history/${number}`));
  const undo = () => change("/undo", { revision, keep: number - 1 });
  /** @param {number} seat */
  const reassign = (seat) => () => correct({ action: "reassign", revision, number, seat });
  const action = await openDialog(
    line.message,
    (/** @type {(a: () => unknown) => void} */ close) => [
      beforeAndAfter(line.before, line.after, line),
      line.tactics.length > 0 && playView(line),
      rulesView(line),
      isTurn(line) && [
        h("h3", {}, _("Was it someone else's turn?")),
        playerButtons(currentGame().players, (/** @type {number} */ seat) => close(reassign(seat))),
      ],
      holdButton(_("Undo back to before this"), () => close(undo), { icon: "undo" }),
    ],
  );
  await action?.();
  return Boolean(action);
}

/**
 * Resolves to whether the history was changed.
 * @type {(number: number, revision: number) => Promise<boolean>}
 */
async function showRefused(number, revision) {
  /** @type {Api.RefusedMove} */
  const move = await get(gamePath(`/refused/${number}`));
  const action = await openDialog(
    move.message,
    (/** @type {(a: () => unknown) => void} */ close) => [
      h("p", {}, move.why),
      evidenceView(move),
      withdrawButton(move, revision, close),
    ],
  );
  await action?.();
  return Boolean(action);
}

/** @type {(line: Api.HistoryLine | Api.RefusedLine, picture: string, onclick: () => unknown) => HTMLElement} */
function lineView(line, picture, onclick) {
  const kind = "kind" in line ? line.kind : "refused";
  const content = [
    line.seat !== null && avatar(currentGame().players[line.seat]),
    icon(picture),
    h("span", { class: "words" }, line.message),
    playView(line),
  ];
  const attributes = { type: "button", class: "entry", "data-kind": kind, onclick };
  return h("li", {}, h("button", attributes, content));
}

export const showHistory = reported(async () => {
  /** @type {Api.GameHistory} */
  const { history, refused = [], revision } = await get(gamePath("/history"));
  await openDialog(_("History"), (/** @type {() => void} */ close) => {
    /** @type {(show: typeof showDispute, number: number) => () => unknown} */
    const opening = (show, number) => async () =>
      (await reported(show)(number, revision)) && close();
    /** @param {number} number */
    const refusedAfter = (number) =>
      refused
        .filter(({ after }) => after === number)
        .map((line) => lineView(line, "invalid", opening(showRefused, line.number)));
    const lines = history.flatMap((line) => {
      const onclick = opening(showDispute, line.number);
      const picture = line.sure === false ? "unsure" : (TURN_ICONS[line.kind] ?? "grown-up");
      return [lineView(line, picture, onclick), ...refusedAfter(line.number)];
    });
    const newestFirst = [...refusedAfter(0), ...lines].reverse();
    if (newestFirst.length === 0) return h("p", {}, _("Nothing has happened yet."));
    return h("ol", { class: "timeline", reversed: true }, newestFirst);
  });
});
