// @ts-check
// The one question after the camera has missed something: how many tiles does each rack hold?

import { counter } from "/static/common/js/asking.js";
import { button, h } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { change } from "./state.js";

/**
 * The counters start at what the referee thinks, and stay as people set them.
 * @type {(game: Api.GameState, guessed: number[]) => [scene: unknown, buttons: unknown]}
 */
export function countingView({ players }, guessed) {
  const counters = players.map(({ name }, seat) =>
    counter(_("How many tiles does {name} have?", { name }), guessed[seat], 0, facts.box),
  );
  const rows = players.map((player, seat) =>
    h("div", { class: "card row counting" }, avatar(player), nameView(player), counters[seat].element),
  );
  const onsubmit = reported((/** @type {Event} */ event) => {
    event.preventDefault();
    return change("/live/counts", { counts: counters.map((one) => one.value()) });
  });
  const done = button(_("Done"), { icon: "valid", kind: "primary", type: "submit", form: "counts" });
  return [h("form", { id: "counts", onsubmit }, rows), done];
}
