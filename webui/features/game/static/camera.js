// @ts-check
// The game's live picture: this device's camera, or a mirror of the one that films.

import { byId } from "/static/common/js/by-id.js";
import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";
import { showNotice } from "/static/common/js/notice.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";
import { correct, currentGame, gamePath, refresh } from "./state.js";

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Api.LiveReading | null} */
let rested = null;
let stoppedFollowing = false;

export const view = new LiveView({
  path: gamePath("/live"),
  options: () => ({ follow: !currentGame().by_hand }), // the server knows the game's rules
  area: () => currentGame().area,
  placing: ({ deal }) => deal?.step === "mix" || deal?.step === "take",
  // A wrong set is marked only once the referee has spoken of it.
  judged: ({ following, reading }) =>
    following?.nudge && !reading?.looks_like ? following.verdict : null,
  onState,
});

export const hasPicture = () => !view.screen.hidden;

/** @param {() => void} listener Follows every answer of the live table. */
export const onCamera = (listener) => listeners.push(listener);

/** The table when it was last at rest. */
export const restingSets = () => (hasPicture() ? rested?.sets : undefined);

/** @type {(coach: Api.Check[] | undefined, name: string) => boolean} */
export const fails = (coach, name) =>
  (coach ?? []).some((one) => one.name === name && one.good === false);

/** @param {Api.LiveState} state */
function onState({ shown, following, reading, coach, camera }) {
  // Turns would fall between the frames.
  if (following && camera === "mine" && fails(coach, "fast") && !stoppedFollowing) {
    stoppedFollowing = true;
    const message = _("This computer is too slow for me to follow. Please tap after each turn.");
    reported(correct)({ action: "by_hand" }).then(() => [showNotice(message), say(message)]);
  }
  rested = reading ?? rested;
  if (following && following.revision > currentGame().revision) refresh().catch(() => {});
  if (sentToFilm && currentGame().ending && shown && shown !== location.pathname) {
    location.replace(`${shown}?camera`);
  }
  byId("stage").toggleAttribute("data-picture", hasPicture());
  for (const listener of listeners) listener();
}
