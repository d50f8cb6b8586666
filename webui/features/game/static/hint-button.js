// The hint button on the game's page.

import { button } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { currentGame, isBusy, isPaused, onGame, pause, slots } from "./seams.js";
import { rememberGame } from "/static/common/js/privacy.js";
import { giveHint } from "/static/common/js/hint/hint.js";

let stale = null;

async function ask() {
  if (isBusy() || isPaused()) return;
  const { table, options, players, to_play: seat } = currentGame();
  const resume = pause();
  stale = new AbortController();
  await giveHint({ table, options, opened: players[seat].opened, player: players[seat].name }, stale.signal);
  resume();
}

slots.tools.prepend(button(_("Hint"), { icon: "bulb", onclick: ask }));
onGame((game, previous) => {
  rememberGame(game);
  // Another screen ended the turn, and the next player must not find this rack.
  if (game.turn !== previous?.turn || game.table !== previous?.table) stale?.abort();
});
