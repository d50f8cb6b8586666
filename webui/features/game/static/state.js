// @ts-check
// The game that this page shows, kept in step with the server.

import { form, get, post } from "/static/common/js/api.js";
import { byId } from "/static/common/js/by-id.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { watch } from "/static/common/js/stream.js";

/** @typedef {(game: Api.GameState, previous?: Api.GameState) => unknown} Listener */

/** @type {Api.GameState} */
let game = JSON.parse(byId("game").textContent ?? "");
/** @type {Listener[]} */
const listeners = [];

export const currentGame = () => game;

export const gamePath = (rest = "") => `/api/games/${game.id}${rest}`;

/**
 * Calls the listener now, with no `previous`, and after every change.
 * @param {Listener} listener
 */
export function onGame(listener) {
  listeners.push(listener);
  listener(game);
}

/** @param {Api.GameState} next Is dropped if a newer answer came first. */
function adopt(next) {
  if (next.revision <= game.revision) return;
  const previous = game;
  game = next;
  for (const listener of listeners) listener(game, previous);
}

/**
 * Asks the server for a change. Naming the `revision` that someone was looking at makes a double
 * tap, or a second device, change it once.
 * @param {string} route
 * @param {object} fields
 * @param {Blob} [photo]
 */
export async function change(route, fields, photo) {
  adopt(
    await post(gamePath(route), photo ? form({ json: JSON.stringify(fields), photo }) : fields),
  );
}

/** @type {(fields: Api.GameCorrection) => Promise<void>} */
export const correct = (fields) => change("/corrections", fields);

export const refresh = async () => adopt(await get(gamePath()));

let trouble = "";

/** Resolves once this screen is on its way to the next game. A phone that films goes on filming. */
export async function playAgain() {
  const { id } = await post(gamePath("/again"), { deal: true });
  location.assign(`/games/${id}${location.search}`);
}

watch(gamePath(), async () => {
  const before = trouble;
  trouble = await refresh().then(
    () => "",
    (/** @type {Error} */ error) => error.message,
  );
  if (trouble !== before) (trouble ? showNotice : clearNotice)(trouble);
});
