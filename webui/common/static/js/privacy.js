// Keeps other screens from watching or mirroring this device's table during a lesson or a hint.

import { post } from "./api.js";
import { deviceMemory } from "./memory.js";

const LAST_GAME = "last-game.1";
const RENEW_MS = 800; // the server lets a pause lapse 2.5 seconds after its last word

export const rememberGame = ({ id }) => deviceMemory.write(LAST_GAME, id);

/** Pauses the live table and the game that this device last showed. Returns what ends the pause. */
export function pauseWatching() {
  const game = deviceMemory.read(LAST_GAME);
  const paths = new Set(["/api/live/table", ...(game ? [`/api/games/${encodeURIComponent(game)}/live`] : [])]);
  function renew() {
    if (document.hidden) return;
    for (const path of paths) post(path, { device: "learning", paused: true }).catch(({ status }) => status === 404 && paths.delete(path));
  }
  const timer = setInterval(renew, RENEW_MS);
  renew();
  return () => clearInterval(timer);
}
