// A player has forgotten to tap, and the next one is already done.

import { button, h } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { tileView } from "/static/common/js/tile.js";
import { ask } from "/static/common/js/asking.js";
import { avatar } from "/static/common/js/players.js";

/** Resolves to "drew", "played", or undefined if it is still that player's turn. */
export function askAboutSkipped({ players, to_play: seat, pile }) {
  const { name } = players[seat];
  return ask(pile ? _("Did {name} draw?", { name }) : _("Did {name} pass?", { name }), (close) => [
    h("div", { class: "row centred" }, avatar(players[seat], "huge")),
    button(pile ? _("Yes, drew a tile") : _("Yes, passed"), { icon: pile ? "draw" : "skip", kind: "primary big", onclick: () => close("drew") }),
    button(_("No, played tiles"), { icon: "tiles", onclick: () => close("played") }),
    button(_("No, it is still {name}'s turn", { name }), { icon: "clock", onclick: () => close() }),
  ]);
}

/** Two turns lie on the table. Resolves to the sight without the second one's tiles, or to undefined. */
export async function earlierTable({ game, verdict, sight }) {
  const player = game.players[game.to_play];
  const later = new Set((verdict.played ?? []).map(String));
  function offer({ tile }, set, place) {
    const key = String([set, place]);
    const onclick = ({ currentTarget }) => {
      if (!later.delete(key)) later.add(key);
      currentTarget.setAttribute("aria-pressed", !later.has(key));
    };
    return later.has(key) ? tileView(tile, { "aria-pressed": "false", onclick }) : tileView(tile, { ghost: true });
  }
  const done = await ask(_("Tap the tiles that {name} played", { name: player.name }), (close) => [
    h("div", { class: "row centred" }, avatar(player, "huge")),
    sight.sets.map(({ tiles }, set) => h("div", { class: "tiles picking" }, tiles.map((tile, place) => offer(tile, set, place)))),
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close(true) }),
  ]);
  const sets = sight.sets.map(({ tiles }, set) => ({ tiles: tiles.filter((_tile, place) => !later.has(String([set, place]))) }));
  return done && { sets: sets.filter(({ tiles }) => tiles.length), ignore: sight.ignore };
}
