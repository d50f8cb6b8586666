// @ts-check
// What an adult can do to a game.

import { askCount, askWho } from "/static/common/js/asking.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { avatar } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { hasPicture, view } from "./camera.js";
import { playWithSettings, settingsDiffer } from "./other-box.js";
import { sourceChoice } from "./sources.js";
import { change, correct, currentGame, gamePath } from "./state.js";
import { tap } from "./taps.js";

/** @typedef {(game: Api.GameState) => Promise<void> | void} Action */

/** @type {Action} */
async function recountRack({ players }) {
  const seat = await askWho(_("Whose rack?"), players);
  if (seat === undefined) return;
  const { name, tiles: counted } = players[seat];
  const question = _("How many tiles does {name} have?", { name });
  const tiles = await askCount(question, avatar(players[seat], "huge"), counted, 0, facts.box);
  if (tiles !== undefined) await correct({ action: "recount", seat, tiles });
}

/** @type {Action} */
async function recountPile({ pile }) {
  const question = _("How many tiles are in the pile?");
  const tiles = await askCount(question, icon("draw", "huge"), pile, 0, facts.box);
  if (tiles !== undefined) await correct({ action: "recount_pile", tiles });
}

/** @type {Action} */
async function giveTurn({ players }) {
  const seat = await askWho(_("Whose turn is it?"), players);
  if (seat !== undefined) await correct({ action: "give_turn", seat });
}

/** @type {Action} */
const undo = ({ revision }) => change("/undo", { revision });

export const showAdultMenu = reported(async () => {
  const game = currentGame();
  const { name } = game.players[game.to_play];
  const action = await openDialog(
    _("For grown-ups"),
    (/** @type {(a: Action) => void} */ close) => {
      /** @type {(label: string, icon: string, chosen: Action) => HTMLElement} */
      const item = (label, picture, chosen) =>
        button(label, { icon: picture, onclick: () => close(chosen) });
      const asTurn = _("Accept the table as {name}'s turn", { name });
      const asItLies = _("Accept the table, and {name} is still to play", { name });
      return h(
        "div",
        { class: "stack menu" },
        game.last && item(_("Undo: {what}", { what: game.last.message }), "undo", undo),
        item(_("Recount a rack"), "tiles", recountRack),
        item(_("Recount the pile"), "draw", recountPile),
        !game.ending && [
          item(_("Give the turn to another player"), "players", giveTurn),
          item(asTurn, "valid", () => tap("allow_turn")),
          item(asItLies, "clock", () => tap("allow_table")),
          sourceChoice(),
          game.by_hand
            ? item(_("Follow the game by camera"), "live", () => correct({ action: "by_camera" }))
            : hasPicture() &&
              item(_("Stop following by camera: we will tap"), "live-hand", () =>
                correct({ action: "by_hand" }),
              ),
          h("div", { onclick: () => close(() => {}) }, view.grownUps),
          game.area &&
            item(_("Use the whole picture"), "corners", () => change("/area", { area: null })),
          settingsDiffer() &&
            item(_("Play on with the box from Settings"), "box", playWithSettings),
        ],
        hasPicture() &&
          view.state.following &&
          h(
            "a",
            { class: "button", href: gamePath("/live/recording") },
            icon("misread"),
            _("Save this game as a file to send"),
          ),
      );
    },
  );
  await action?.(game);
});
