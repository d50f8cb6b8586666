// @ts-check
// One tap to a game: the last one if it is still going, else the same players once more.

import { get, post } from "./api.js";
import { h, icon } from "./dom.js";
import { deviceMemory, FILMS } from "./memory.js";
import { avatar } from "./players.js";
import { reported, showRefusal } from "./reported.js";
import { _ } from "./sentences.js";

const SAME_SITTING_S = 6 * 3600; // by the next evening, the tiles are back in their box

/**
 * A device whose camera was never turned on or off starts it on the game's page.
 * @param {{id: string}} game
 * @param {boolean} [filmed] Another device is the camera.
 */
export function openGame({ id }, filmed = false) {
  if (!filmed && deviceMemory.read(FILMS) === null) deviceMemory.write(FILMS, true);
  location.assign(`/games/${id}`);
}

/** @param {Api.GameState} game */
const playAgain = async ({ id }) => openGame(await post(`/api/games/${id}/again`));

/** @param {Api.GameState} latest */
export function playButton(latest) {
  const recent = Date.now() / 1000 - (latest.changed ?? 0) < SAME_SITTING_S;
  const going = !latest.ending && (recent || latest.turn === 0);
  const onclick = reported(() => (going ? openGame(latest) : playAgain(latest)));
  return h(
    "button",
    { type: "button", class: "button primary big play-button", onclick },
    latest.players.map((player) => avatar(player)),
    going ? _("Carry on") : _("Play again"),
  );
}

/** Resolves to that button or, before the first game, to the way to one. */
export async function wayToPlay() {
  /** @type {Api.GameList} */
  const { games } = (await get("/api/games?most=1").catch(showRefusal)) ?? { games: [] };
  if (games.length > 0) return playButton(games[0]);
  const link = { class: "button primary big play-button", href: "/games" };
  return h("a", link, icon("players"), _("Play a game"));
}
