// @ts-check
// The game's live picture: this device's camera, or a mirror of the one that films.

import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";
import { byId, currentGame, gamePath } from "./state.js";

/** @type {(() => void)[]} */
const listeners = [];

export const view = new LiveView({
  path: gamePath("/live"),
  options: () => ({}), // the server knows the game's
  area: () => currentGame().area,
  marks: false,
  onState,
});

export const screen = /** @type {HTMLElement} */ (view.element.querySelector(".live-screen"));

export const hasPicture = () => !screen.hidden;

/** @param {() => void} listener Follows every answer of the live table. */
export const onCamera = (listener) => listeners.push(listener);

/** @param {Api.LiveState} state */
function onState({ shown }) {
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
