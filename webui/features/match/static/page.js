// @ts-check
// Playing against the referee: choose its strength, play, and see what the game has earned.

import { get, post } from "/static/common/js/api.js";
import { ask, yesOrNo } from "/static/common/js/asking.js";
import { character } from "/static/common/js/character.js";
import { chosenAmong, loadChildren } from "/static/common/js/children.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { emblem } from "/static/common/js/emblems.js";
import { keepsakesView, keepsakeWords, recapButton } from "/static/common/js/keepsakes.js";
import { clearNotice } from "/static/common/js/notice.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";
import { chime } from "/static/common/js/sounds.js";
import { speakTo } from "/static/common/js/speech.js";
import { openStage } from "/static/common/js/stage.js";
import { playOnScreen } from "./on-screen.js";
import { playWithRealTiles } from "./real-tiles.js";

/**
 * @typedef {object} Sitting One visit to a match. Leaving it aborts `signal`.
 * @property {import("/static/common/js/stage.js").Stage} stage
 * @property {Api.Profile} child
 * @property {string} path
 * @property {AbortSignal} signal
 */

const holder = /** @type {HTMLElement} */ (document.getElementById("match"));
const realTiles = new URLSearchParams(location.search).has("real");
const toLessons = () => location.assign("/learn");

/** @param {Api.Profile} child */
const pathOf = ({ id }) => `/api/children/${id}/match`;

/** @type {(child: Api.Profile) => Promise<Api.MatchState | undefined>} */
async function matchUnderWay(child) {
  /** @type {Api.MatchState | undefined} */
  const match = await get(pathOf(child)).catch((/** @type {{code: string}} */ error) => {
    if (error.code !== "unknown_game") throw error;
  });
  return match?.winners.length ? undefined : match;
}

/** @param {Api.Profile} child */
async function showChoice(child) {
  const underWay = await matchUnderWay(child);
  const stage = openStage(holder, _("Play with me"), toLessons);
  /** @param {number} strength */
  async function begin(strength) {
    if (underWay?.turn && !(await ask(_("Stop our game, and start a new one?"), yesOrNo))) return;
    const asked = { ...settings(), strength, real_tiles: realTiles };
    await play(child, await post(pathOf(child), asked));
  }
  const strengths = [
    [_("Easy"), "groups"],
    [_("Clever"), "add"],
    [_("Champion"), "split"],
  ].map(([name, lesson], index) =>
    h(
      "button",
      { type: "button", class: "button strength", onclick: reported(() => begin(index + 1)) },
      character(index === 2 ? "thinking" : "watching"),
      h("span", {}, emblem(lesson), h("span", {}, name)),
    ),
  );
  if (!underWay) strengths[0].classList.add("primary");
  const onclick = reported(() => underWay && play(child, underWay));
  const carryOn = button(_("Carry on"), { icon: "next", kind: "primary big", onclick });
  setChildren(stage.controls, underWay && carryOn);
  stage.card.show(icon("pointing"), _("How well shall I play?"));
  stage.show(h("div", { class: "strengths" }, strengths));
}

/** @type {(child: Api.Profile, match: Api.MatchState) => Promise<void>} */
async function play(child, match) {
  const visit = new AbortController();
  const leave = reported(async () => {
    await showChoice(child);
    visit.abort();
  });
  clearNotice();
  const stage = openStage(holder, _("Play with me"), leave);
  const sitting = { stage, child, path: pathOf(child), signal: visit.signal };
  const ended = await (match.real_tiles ? playWithRealTiles : playOnScreen)(sitting, match);
  if (ended.keepsakes && !visit.signal.aborted) showEnding(sitting, ended, ended.keepsakes);
}

/** @type {(sitting: Sitting, match: Api.MatchState, keepsakes: Api.Keepsakes) => void} */
function showEnding({ stage, child }, { message }, keepsakes) {
  const { won } = keepsakes.players[0];
  const onclick = reported(() => showChoice(child));
  const again = button(_("Play again"), { icon: "once-more", kind: "primary big", onclick });
  clearNotice();
  chime(won ? "win" : "valid");
  stage.card.show(won && icon("cup", "won"), message, {
    status: won ? "valid" : "asking",
    mood: won ? "cheering" : "consoling",
    more: keepsakeWords(keepsakes),
  });
  stage.show(h("div", { class: "ended" }, keepsakesView(keepsakes), recapButton(keepsakes)));
  setChildren(stage.controls, again);
  stage.heading.focus();
}

reported(async () => {
  const child = chosenAmong(await loadChildren());
  if (!child) return location.replace("/learn");
  speakTo([child]);
  const match = await matchUnderWay(child);
  return match?.real_tiles === realTiles ? play(child, match) : showChoice(child);
})();
