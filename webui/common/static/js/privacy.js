// @ts-check
// Keeps the camera screen from watching or mirroring during a hint, or a lesson with real tiles.

import { post } from "./api.js";
import { showRefusal } from "./reported.js";

const RENEW_MS = 800; // the server lets a pause lapse 2.5 seconds after its last word

/** Returns what ends the pause. A game's page pauses its own camera. */
export function pauseWatching() {
  function renew() {
    if (!document.hidden)
      post("/api/live/table", { device: "hint", paused: true }).catch(showRefusal);
  }
  const timer = setInterval(renew, RENEW_MS);
  renew();
  return () => clearInterval(timer);
}
