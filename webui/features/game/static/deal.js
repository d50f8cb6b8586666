// @ts-check
// The steps before the first turn, each as a picture, a sentence and at most one button.

import { post } from "/static/common/js/api.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { questionTile } from "/static/common/js/emblems.js";
import { facts } from "/static/common/js/facts.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { saveSettings, settings } from "/static/common/js/settings.js";
import { blanks, tileRow, tileView } from "/static/common/js/tile.js";
import { gamePath } from "./state.js";

/** @type {(fields: Api.DealRequest) => Promise<unknown>} */
const tell = reported((/** @type {object} */ fields) => post(gamePath("/live/deal"), fields));

const counted = Array.from({ length: facts.hand }, (_item, index) => index + 1);

/** @type {(game: Api.GameState, deal: Api.DealState) => {sentence: string, more?: string}} */
export function dealWords({ players, options }, { step, called, again, starter }) {
  const small = options.rules === "kids-small";
  const box = small ? _("The small game: one of each tile, and both jokers.") : "";
  if (step === "mix") return { sentence: _("Lay the tiles face down, and mix them!"), more: box };
  if (step === "take") {
    const more = _("Count with me: {numbers}.", { numbers: counted.join(", ") });
    const fewer = players.flatMap(({ name, small_hand: n }) =>
      n ? [_("House rule: {name} takes {n}.", { name, n })] : [],
    );
    return {
      sentence: [_("Everyone takes {n} tiles.", { n: facts.hand }), ...fewer].join(" "),
      more,
    };
  }
  if (step === "start" && starter !== null) {
    return { sentence: _("{name} starts! Put those tiles back.", players[starter]) };
  }
  if (called === null) return { sentence: _("Each turns up a tile. Tap who has the highest.") };
  const call = _("{name}, turn up a tile!", players[called]);
  return { sentence: again ? `${_("Once more!")} ${call}` : call };
}

/** @param {Api.GameState} game */
function boxes({ options: { rules: chosen, inks }, players }) {
  const row = () => tileRow([1, 2, 3].map((number) => inks[0] + number));
  /** @type {(rules: string, label: string, picture: unknown) => unknown} */
  function box(rules, label, picture) {
    const onclick = () => [saveSettings({ ...settings(), rules }), tell({ step: "mix", rules })];
    const disabled = players.length > facts.most[rules];
    const pressed = { "aria-pressed": String(rules === chosen), disabled, onclick };
    const drawn = h("span", { "aria-hidden": "true" }, picture);
    return h("button", { type: "button", class: "button", ...pressed }, drawn, label);
  }
  const twins = h("span", { class: "stays" }, icon("box"), row());
  return h(
    "div",
    { class: "two-boxes" },
    box("kids-small", _("Small game: the twins stay in the box"), [row(), twins]),
    box("kids", _("Big game: all the tiles"), [row(), row()]),
  );
}

/** @type {(game: Api.GameState, deal: Api.DealState) => [scene: unknown, buttons: unknown]} */
export function dealView(game, { step, called, tiles, starter }) {
  /** @type {(to: Api.DealStep, label?: string) => unknown} */
  const next = (to, label = _("Next")) =>
    button(label, {
      icon: "next",
      onclick: (/** @type {UIEvent} */ { detail }) => detail < 2 && tell({ step: to }),
    });
  if (step === "mix") {
    const mixing = h("p", { class: "mixing", "aria-hidden": "true" }, blanks(6));
    return [[mixing, game.options.rules !== "classic" && boxes(game)], next("take")];
  }
  if (step === "take") {
    const hand = counted.map((count) => h("span", {}, blanks(1), count));
    const fewer = game.players.map(
      (player) =>
        player.small_hand &&
        h(
          "p",
          { class: "row centred small-hand", "aria-hidden": "true" },
          avatar(player),
          blanks(player.small_hand),
          h("b", {}, player.small_hand),
        ),
    );
    return [[h("p", { class: "taking", "aria-hidden": "true" }, hand), fewer], next("turn_up")];
  }
  const faces = game.players.map((player, seat) => {
    const current = String(seat === (step === "start" ? starter : called));
    const onclick = () => tell({ step: "start", starter: seat });
    const mark = step === "start" ? seat === starter && icon("star") : questionTile();
    const face = { type: "button", class: "button who", "aria-current": current, onclick };
    const tile = tiles[seat];
    return h("button", face, avatar(player), nameView(player), tile ? tileView(tile) : mark);
  });
  return [
    h("div", { class: "turning" }, faces),
    step === "start" && next("play", _("Let's play!")),
  ];
}
