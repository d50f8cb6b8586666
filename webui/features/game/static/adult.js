// @ts-check
// The game's menu for grown-ups: fix a count, whose turn, undo, the camera, finish.

import { ask, askCount, askWho, yesOrNo } from "/static/common/js/asking.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { avatar, playerButtons } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { hasPicture, view } from "./camera.js";
import { following } from "./following.js";
import { playWithSettings, settingsDiffer } from "./other-box.js";
import { layOnScreen, laysOnScreen } from "./sources.js";
import { change, correct, currentGame, gamePath } from "./state.js";
import { tap } from "./taps.js";

/** @typedef {(game: Api.GameState) => unknown} Action */
/** @typedef {(label: string, icon: string, action: Action) => HTMLElement} Item */

/** @type {(title: string, build: (item: Item, close: (action?: Action) => void) => unknown) => Promise<void>} */
async function menu(title, build) {
  const action = await openDialog(title, (/** @type {(action?: Action) => void} */ close) => {
    /** @type {Item} */
    const item = (label, name, chosen) =>
      button(label, { icon: name, onclick: () => close(chosen) });
    return h("div", { class: "stack menu" }, build(item, close));
  });
  await action?.(currentGame());
}

/** @type {(seat: number, least?: number) => Action} */
export const recountRack =
  (seat, least = 0) =>
  async ({ players }) => {
    const [question, now] = [
      _("How many tiles does {name} have?", players[seat]),
      players[seat].tiles,
    ];
    const tiles = await askCount(
      question,
      avatar(players[seat], "huge"),
      Math.max(now, least),
      least,
      facts.box,
    );
    if (tiles !== undefined) await correct({ action: "recount", seat, tiles });
  };

/** @param {Api.GameState} game */
async function recountPile({ pile }) {
  const tiles = await askCount(
    _("How many tiles are in the pile?"),
    icon("draw", "huge"),
    pile,
    0,
    facts.box,
  );
  if (tiles !== undefined) await correct({ action: "recount_pile", tiles });
}

/** @type {Action} */
const fixCount = ({ players, ending }) =>
  menu(_("Fix a count"), (item, close) => [
    playerButtons(players, (/** @type {number} */ seat) => close(recountRack(seat))),
    item(_("Recount the pile"), "draw", recountPile),
    !ending && item(_("The table is right as it lies"), "tiles", () => tap("allow_table")),
  ]);

/** @param {Api.GameState} game */
async function giveTurn({ players }) {
  const seat = await askWho(_("Whose turn is it?"), players);
  if (seat !== undefined) await correct({ action: "give_turn", seat });
}

/** @type {Action} */
const cameraMenu = ({ by_hand: byHand }) =>
  menu(_("The camera"), (item, close) => [
    view.tools(close),
    byHand && item(_("Follow the game by camera"), "live", () => correct({ action: "by_camera" })),
    !byHand &&
      hasPicture() &&
      item(_("Stop following by camera: we will tap"), "live-hand", () =>
        correct({ action: "by_hand" }),
      ),
    laysOnScreen()
      ? item(_("Take photos"), "camera", () => layOnScreen(false))
      : item(_("Lay out tiles"), "tiles", () => layOnScreen(true)),
    settingsDiffer() && item(_("Play on with the chosen box"), "box", playWithSettings),
    hasPicture() &&
      !byHand &&
      h(
        "a",
        { class: "button", href: gamePath("/live/recording") },
        icon("misread"),
        _("Save this game as a file to send"),
      ),
  ]);

async function finish() {
  const note = h("p", { class: "soft" }, _("This is a house rule: it is not on the rule sheet."));
  const question = _("Finish now? Whoever has the fewest tiles wins.");
  const sure = await ask(question, (/** @type {Function} */ close) => [note, yesOrNo(close)]);
  const [{ turn }, seat] = [currentGame(), following()?.seat];
  if (sure && seat != null) await tap("mine", { seat }); // the tiles just laid count
  const isSettled = seat == null || currentGame().turn > turn;
  if (sure && isSettled && !currentGame().ending) await correct({ action: "finish" });
}

export const showAdultMenu = reported(() => {
  const { last, ending, revision } = currentGame();
  return menu(_("For grown-ups"), (item) => [
    item(_("Fix a count"), "tiles", fixCount),
    !ending && item(_("Whose turn is it?"), "players", giveTurn),
    last &&
      item(_("Undo: {what}", { what: last.message }), "undo", () => change("/undo", { revision })),
    item(_("The camera"), "live", cameraMenu),
    !ending && !following()?.counts && item(_("Finish now"), "cup", finish),
  ]);
});
