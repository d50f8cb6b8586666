// What an adult can do to a game.

import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { markArea } from "./area.js";
import { correct, setArea, undo } from "./changes.js";
import { askCount, askWho } from "/static/common/js/asking.js";
import { avatar } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";
import { reported } from "/static/common/js/reported.js";
import { activeSource } from "./sources.js";
import { currentGame } from "./state.js";
import { acceptTable } from "./turn.js";

async function recountRack(game) {
  const seat = await askWho(_("Whose rack?"), game.players);
  const player = game.players[seat];
  const tiles = player && (await askCount(_("How many tiles does {name} have?", { name: player.name }), avatar(player, "huge"), player.tiles, 0, facts.box));
  if (tiles !== undefined) await correct(game, "recount", { seat, tiles });
}

async function recountPile(game) {
  const tiles = await askCount(_("How many tiles are in the pile?"), icon("draw", "huge"), game.pile, 0, facts.box);
  if (tiles !== undefined) await correct(game, "recount_pile", { tiles });
}

async function giveTurn(game) {
  const seat = await askWho(_("Whose turn is it?"), game.players);
  if (seat !== undefined) await correct(game, "give_turn", { seat });
}

async function markAgain(game) {
  const photo = await (activeSource().wholePhoto ?? takePhoto)();
  const area = photo && (await markArea(photo, game.area));
  if (area !== undefined) await setArea(area);
}

export const showAdultMenu = reported(async () => {
  const game = currentGame();
  const running = !game.winners.length;
  const { name } = game.players[game.to_play];
  const action = await openDialog(_("For grown-ups"), (close) => {
    const item = (label, picture, chosen) => button(label, { icon: picture, onclick: () => close(chosen) });
    return h(
      "div",
      { class: "stack menu" },
      game.last && item(_("Undo: {what}", { what: game.last.message }), "undo", undo),
      item(_("Recount a rack"), "tiles", recountRack),
      item(_("Recount the pile"), "draw", recountPile),
      running && [
        item(_("Give the turn to another player"), "players", giveTurn),
        item(_("Accept the table as {name}'s turn", { name }), "valid", () => acceptTable(true)),
        item(_("Accept the table, and {name} is still to play", { name }), "clock", () => acceptTable(false)),
        item(_("Mark the play area"), "corners", markAgain),
      ],
    );
  });
  await action?.(game);
});
