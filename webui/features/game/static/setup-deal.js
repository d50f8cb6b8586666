// The steps at the table: the deal, and the draw for who starts.

import { h, icon } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { boxOf, settings } from "/static/common/js/settings.js";
import { JOKER, tileView } from "/static/common/js/tile.js";
import { avatar, backs, nameView, playerButtons } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";
import { BACK, nextButton, step } from "./steps.js";

const HEAP = 14; // face-down tiles in the picture of the pile

const heap = () => h("div", { class: "felt scattered", "aria-hidden": "true" }, Array.from({ length: HEAP }, () => h("span", { class: "tile" })));

export const askMix = () => step(_("Turn all tiles face down and mix them"), (next) => [heap(), nextButton({ onclick: () => next() })]);

export function askDeal({ players, first }) {
  const { hand } = facts.boxes[settings().rules];
  const title = _("Everyone takes {n} tiles.", { n: hand });
  const rack = (player) => h("div", { class: "card row dealt" }, avatar(player), nameView(player), backs(hand));
  const starts = _("{name} starts!", { name: players[first].name });
  const secret = _("Put the drawn tiles back first. Keep your rack secret.");
  const build = (next) => [
    h("p", { class: "row centred starter" }, avatar(players[first], "huge"), icon("star"), starts),
    h("p", {}, secret),
    players.map(rack),
    nextButton({ onclick: () => next() }),
  ];
  return step(title, build, `${starts} ${title} ${secret}`);
}

/** Resolves to the number that a player drew, 0 for a joker, `{first}` or BACK. */
function askDrawn(players, seat, note) {
  const { name } = players[seat];
  const title = _("{name}, draw one tile. Which number is it?", { name });
  const number = (value, next) => h("button", { type: "button", class: "tile", "data-ink": "K", onclick: () => next(value) }, h("b", {}, value));
  const build = (next) => [
    h("p", { class: "row centred starter" }, avatar(players[seat], "huge"), note ?? _("The highest number starts.")),
    h(
      "div",
      { class: "tiles centred felt numbers" },
      Array.from({ length: boxOf(settings()).highest }, (_item, index) => number(index + 1, next)),
      tileView(JOKER, { onclick: () => next(0) }),
    ),
    h("h2", {}, _("Or tap who starts")),
    playerButtons(players, (first) => next({ first })),
  ];
  return step(title, build, [note, title].filter(Boolean).join(" "));
}

/** Sets `draft.first`. A joker is drawn again, and so is a tie for the highest. */
export async function askWhoStarts(draft) {
  let seats = [...draft.players.keys()];
  for (let round = 0; seats.length > 1; round += 1) {
    const drawn = [];
    for (const seat of seats) {
      let answer = await askDrawn(draft.players, seat, round ? _("A tie! Draw again.") : null);
      while (answer === 0) answer = await askDrawn(draft.players, seat, _("A joker! Draw again."));
      if (answer === BACK) return BACK;
      if (typeof answer === "object") return Object.assign(draft, answer);
      drawn.push(answer);
    }
    seats = seats.filter((_seat, index) => drawn[index] === Math.max(...drawn));
  }
  return Object.assign(draft, { first: seats[0] });
}
