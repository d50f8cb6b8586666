// @ts-check
// After the camera has missed something: how many tiles does each hold, and whose turn is it?

import { askWho, counter, holdButton } from "/static/common/js/asking.js";
import { h } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { change } from "./state.js";

/** What the counters started at, once somebody has begun to set them. @type {number[] | null} */
let inUse = null;

/**
 * The counters follow the referee's guess until they are touched.
 * @param {number[] | null | undefined} guessed
 */
export function countsToShow(guessed) {
  if (!guessed) inUse = null;
  return inUse ?? guessed;
}

/** @type {(game: Api.GameState, guessed: number[]) => [scene: unknown, buttons: unknown]} */
export function countingView({ players }, guessed) {
  const counters = players.map(({ name }, seat) =>
    counter(_("How many tiles does {name} have?", { name }), guessed[seat], 0, facts.box),
  );
  const rows = players.map((player, seat) =>
    h(
      "div",
      { class: "card row counting" },
      avatar(player),
      nameView(player),
      counters[seat].element,
    ),
  );
  const touch = () => {
    inUse = guessed;
  };
  const form = h("form", { id: "counts", onclick: touch, oninput: touch }, rows);
  const send = reported(async () => {
    if (!form.reportValidity()) return;
    const counts = counters.map((one) => one.value());
    const seat = await askWho(_("Whose turn is it?"), players);
    await change("/live/counts", { counts, to_play: seat });
  });
  return [form, holdButton(_("Done"), send, { kind: "primary" })];
}
