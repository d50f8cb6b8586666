// @ts-check
// Instant replay: one move as a clip, the ruling on it, and a timeline of the others.

import { post } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, h, icon, setChildren } from "../dom.js";
import { playView, sideView, spotView } from "../evidence.js";
import { turnView } from "../explain-turn.js";
import { heldBack } from "../offers.js";
import { avatar } from "../players.js";
import { reported } from "../reported.js";
import { _ } from "../sentences.js";
import { chime } from "../sounds.js";
import { turnEvidence } from "../turn-evidence.js";
import { createVoiceCard } from "../voice-card.js";
import { clipView } from "./player.js";

/**
 * @typedef {{asked: Api.ReplayRequest, kind: string, label: string, picture: unknown}} Entry
 * @typedef {object} Given
 * @property {() => Api.Options} [options] A game's table brings its own.
 * @property {() => Api.GamePlayer[]} [players]
 * @property {() => Promise<Entry[]>} [entries] Oldest first. By default, the table's changes.
 * @property {(replay: Api.Replay, close: () => void) => unknown} [tools] For grown-ups.
 */

/** @param {Api.Clip} clip */
function pileView({ pile, frames, width, height }) {
  if (!pile) return null;
  const { x, y, radius } = pile;
  const around = [[-1, 1].map((side) => [x + side * radius, y + side * radius])];
  const at = (/** @type {number} */ index) =>
    spotView({ ...frames.at(index), width, height }, around);
  return h("div", { class: "row pile-views" }, at(0), icon("next"), at(-1));
}

/** @type {(replay: Api.Replay) => Entry[]} */
const changesIn = ({ changes = [] }) =>
  changes.map((change, index) => ({
    asked: { change },
    kind: "change",
    label: _("Change {n}", { n: index + 1 }),
    picture: [icon("tiles"), index + 1],
  }));

/** @type {(path: string, given: Given) => Promise<void>} */
export async function openReplay(path, { options, players, entries, tools }) {
  const card = createVoiceCard();
  const [stage, evidence] = [h("div", { class: "replay-stage" }), h("div", { class: "stack" })];
  const [adult, timeline] = [h("div", { class: "row centred" }), h("ol", { class: "timeline" })];
  let [wanted, close] = [{}, () => {}];

  /** @param {Api.ReplayRequest} asked */
  async function show(asked) {
    wanted = asked;
    /** @type {Api.Replay} */
    const replay = await post(`${path}/replay`, { ...options?.(), ...asked });
    if (asked !== wanted) return replay;
    const { clip, before, after, verdict, story, seat, rules } = replay;
    const held = verdict && heldBack(verdict);
    const { status, message } = held && held !== verdict ? held : replay;
    const ruled = before && after && held === verdict;
    const [sides, ...reasons] = ruled
      ? turnEvidence(before, after, { sets: [], ...verdict, ...story, ...replay })
      : [];
    const face = seat !== null && players && avatar(players()[seat]);
    const rule = verdict?.status === "invalid" ? turnView(verdict) : story && playView(story);
    setChildren(stage, clip ? clipView(clip) : (sides ?? (after && sideView(null, after))));
    setChildren(evidence, clip && pileView(clip), reasons);
    setChildren(adult, tools?.(replay, close));
    chime("whistle");
    card.show([face, rule || (replay.kind === "drew" && icon("draw"))], message, {
      status,
      more: rules[0],
    });
    return replay;
  }

  /** @param {Entry} entry */
  function entryView({ asked, kind, label, picture }) {
    const onclick = reported(async () => {
      for (const other of timeline.querySelectorAll("[aria-current]")) other.ariaCurrent = null;
      view.ariaCurrent = "true";
      await show(asked);
    });
    const attributes = { type: "button", class: "entry", "data-kind": kind, onclick };
    const drawn = h("span", { class: "row", "aria-hidden": "true" }, picture);
    const view = h("button", attributes, drawn, h("span", { class: "unseen" }, label));
    return h("li", {}, view);
  }

  const closed = openDialog(_("Replay"), (/** @type {() => void} */ closeIt) => {
    close = closeIt;
    const ruling = h(
      "div",
      { class: "stack replay-ruling", tabindex: 0 },
      card.element,
      evidence,
      adult,
    );
    return h("div", { class: "replay" }, stage, ruling, timeline);
  });
  const [last, all] = await Promise.all([show({}), entries?.()]).catch((error) => {
    close();
    throw error;
  });
  setChildren(timeline, (all ?? changesIn(last)).map(entryView));
  timeline.scrollLeft = timeline.scrollWidth;
  await closed;
}

/** @type {(path: string, given: Given) => HTMLButtonElement} */
export const replayButton = (path, given) =>
  button(_("Replay"), { icon: "whistle", onclick: reported(() => openReplay(path, given)) });
