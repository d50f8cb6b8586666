// The game that this page shows, kept in step with the server.

import { get } from "/static/common/js/api.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";

const POLL_MS = 400; // with the answer's own time, every screen follows within a second

let game = JSON.parse(document.getElementById("game").textContent);
const listeners = [];

/** The game as `GET /api/games/ID` gives it. */
export const currentGame = () => game;

export const gamePath = (rest = "") => `/api/games/${game.id}${rest}`;

/** Calls `listener(game, previous)` now, with no `previous`, and after every change. */
export function onGame(listener) {
  listeners.push(listener);
  listener(game);
}

/** Takes in an answer from the server, unless a newer one came first. */
export function adopt(next) {
  if (next.revision <= game.revision) return game;
  const previous = game;
  game = next;
  for (const listener of listeners) listener(game, previous);
  return game;
}

export async function follow() {
  let trouble = null;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const answer = await get(gamePath()).catch((error) => error);
    if (answer instanceof Error) {
      if (answer.message !== trouble) showNotice(answer.message);
      if (answer.code === "unknown_game") return;
      trouble = answer.message;
    } else {
      if (trouble) clearNotice();
      trouble = null;
      adopt(answer);
    }
  }
}
