// @ts-check
// A game's replay: every turn and refused move, and what a grown-up can do about each.

import { get } from "/static/common/js/api.js";
import { askWho, holdButton } from "/static/common/js/asking.js";
import { button, icon } from "/static/common/js/dom.js";
import { corrected } from "/static/common/js/doubts.js";
import { avatar } from "/static/common/js/players.js";
import { openReplay } from "/static/common/js/replay/replay.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { tileRow } from "/static/common/js/tile.js";
import { following } from "./following.js";
import { change, correct, currentGame, gamePath } from "./state.js";

/** @typedef {import("/static/common/js/replay/replay.js").Entry} Entry */

/** @type {Record<string, string>} */
const ICONS = { drew: "draw", passed: "skip", refused: "invalid", quarrel: "whistle" };

/** @type {(asked: Api.ReplayRequest, kind: string, line: Partial<Api.HistoryLine>) => Entry} */
function entry(asked, kind, { seat, message = "", from_rack: tiles = [], sure }) {
  const face = seat != null && avatar(currentGame().players[seat]);
  const what = kind === "played" ? tileRow(tiles) : icon(ICONS[kind] ?? "grown-up");
  return { asked, kind, label: message, picture: [face, what, sure === false && icon("unsure")] };
}

async function entries() {
  /** @type {Api.GameHistory} */
  const { history, refused = [] } = await get(gamePath("/history"));
  /** @param {number} number */
  const after = (number) =>
    Object.entries({ refused, quarrel: following()?.quarrels ?? [] }).flatMap(([kind, all]) =>
      all
        .filter((line) => line.after === number)
        .map((line) => entry({ [kind]: line.number }, kind, line)),
    );
  const lines = history.flatMap((line) => [
    entry({ line: line.number }, line.kind, line),
    ...after(line.number),
  ]);
  return [...after(0), ...lines];
}

/** @type {(replay: Api.Replay, close: () => void) => unknown} */
function tools({ kind, number, seat }, close) {
  const { revision, refusal, options, players } = currentGame();
  /** @type {(action: () => unknown) => () => void} */
  const then = (action) => () => [close(), reported(action)()];
  /** @param {Api.Appeal} fields */
  const appeal = (fields) => change("/refusal", { revision, ...fields });
  async function reassign() {
    const seat = await askWho(_("Whose turn was it?"), players);
    if (seat !== undefined) await correct({ action: "reassign", number, seat });
  }
  async function reread() {
    const sets = (await corrected(refusal?.after, options))?.sets;
    if (sets) await appeal({ action: "reread", sets });
  }
  if (number === null || kind === "change" || kind === "quarrel") return null;
  if (kind !== "refused") {
    const undo = () => change("/undo", { revision, keep: number - 1 });
    const isTurn = seat !== null && !["recounted", "turn_given"].includes(kind);
    return [
      isTurn && holdButton(_("It was someone else"), then(reassign), { icon: "players" }),
      holdButton(_("Undo back to before this"), then(undo), { icon: "undo" }),
    ];
  }
  const withdraw = () => correct({ action: "withdraw", revision, number });
  const ignore = () => appeal({ action: "ignore", tile: refusal?.strays[0] });
  return [
    refusal?.number === number && [
      refusal.strays.length > 0 &&
        button(_("Ignore this stray tile"), { icon: "bin", onclick: then(ignore) }),
      refusal.after.preview &&
        button(_("You read it wrong"), { icon: "magnifier", onclick: then(reread) }),
      holdButton(
        _("Allow it"),
        then(() => appeal({ action: "allow" })),
      ),
    ],
    holdButton(_("That is not what happened"), then(withdraw), { icon: "undo" }),
  ];
}

export const showReplay = reported(() =>
  openReplay(gamePath("/live"), { players: () => currentGame().players, entries, tools }),
);
