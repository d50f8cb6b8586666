// @ts-check
// The game's live picture: this device's camera, or a mirror of the one that films.

import { byId } from "/static/common/js/by-id.js";
import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";
import { currentGame, gamePath, refresh } from "./state.js";

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Api.LiveReading | null} */
let rested = null;

export const view = new LiveView({
  path: gamePath("/live"),
  options: () => ({}), // the server knows the game's
  area: () => currentGame().area,
  fields: () => ({ follow: !currentGame().by_hand }),
  // A wrong set is marked only once the referee has spoken of it.
  judged: ({ following, reading }) =>
    following?.nudge && !reading?.looks_like ? following.verdict : null,
  onState,
});

export const screen = /** @type {HTMLElement} */ (view.element.querySelector(".live-screen"));

export const hasPicture = () => !screen.hidden;

/** @param {() => void} listener Follows every answer of the live table. */
export const onCamera = (listener) => listeners.push(listener);

/** The table when it was last at rest. */
export const restingSets = () => (hasPicture() ? rested?.sets : undefined);

/** @param {Api.LiveState} state */
function onState({ shown, following, reading }) {
  rested = reading ?? rested;
  if (following && following.revision > currentGame().revision) refresh().catch(() => {});
  if (sentToFilm && currentGame().ending && shown && shown !== location.pathname) {
    location.replace(`${shown}?camera`);
  }
  byId("stage").toggleAttribute("data-picture", hasPicture());
  for (const listener of listeners) listener();
}

/** @param {boolean} wanted Whether this device may be the one that films. */
export function startCamera(wanted) {
  const holder = byId("picture");
  holder.append(view.element);
  const fit = () => holder.style.setProperty("--tallest", `${holder.clientHeight}px`);
  new ResizeObserver(fit).observe(holder);
  if (wanted || sentToFilm) view.resume();
}
