// The timeline of a game, and any of its turns as a dispute.

import { get } from "/static/common/js/api.js";
import { openDialog } from "/static/common/js/dialog.js";
import { h, icon } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { undo } from "./changes.js";
import { beforeAndAfter, playView, rulesView } from "/static/common/js/evidence.js";
import { avatar } from "/static/common/js/players.js";
import { holdButton } from "/static/common/js/asking.js";
import { reported } from "/static/common/js/reported.js";
import { currentGame, gamePath } from "./state.js";

const KIND_ICONS = { played: "valid", drew: "draw", passed: "skip" };

/** Who did what, in pictures and in words. */
export function entryView(entry) {
  const player = currentGame().players[entry.seat];
  return [player && avatar(player), icon(KIND_ICONS[entry.kind] ?? "grown-up"), h("span", { class: "words" }, entry.message), playView(entry)];
}

/** Resolves to true if the game was taken back to before this entry. */
export const showDispute = reported(async (number, game = currentGame()) => {
  const entry = await get(gamePath(`/history/${number}`));
  const back = await openDialog(entry.message, (close) => [
    beforeAndAfter(entry.before, entry.after, entry),
    entry.tactics.length > 0 && playView(entry),
    rulesView(entry),
    holdButton(_("Undo back to before this"), () => close(true), { icon: "undo" }),
  ]);
  return Boolean(back && (await undo(game, number - 1)));
});

export const showHistory = reported(async () => {
  const { history, revision } = await get(gamePath("/history"));
  await openDialog(_("History"), (close) => {
    const line = (entry) => {
      const onclick = async () => (await showDispute(entry.number, { revision })) && close();
      return h("li", {}, h("button", { type: "button", class: "entry", onclick }, h("span", { class: "soft" }, entry.number), entryView(entry)));
    };
    return history.length ? h("ol", { class: "timeline", reversed: true }, [...history].reverse().map(line)) : h("p", {}, _("Nothing has happened yet."));
  });
});
