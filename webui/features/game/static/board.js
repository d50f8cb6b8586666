// How the game stands: whose turn it is, the racks, the pile, the table and the last turn.

import { h, icon, setChildren } from "/static/common/js/dom.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { fromText } from "/static/common/js/table-edits.js";
import { endingSentence } from "./ending.js";
import { setsView } from "/static/common/js/evidence.js";
import { entryView, showDispute } from "./history.js";
import { avatar, backs, nameView } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";

const byId = (id) => document.getElementById(id);

export const heading = (game) =>
  game.winners.length ? endingSentence(game) : _("{name}'s turn", { name: game.players[game.to_play].name });

/** The buttons stay in the page, so that a keyboard keeps its place. */
export function makeSeats({ players }, listenerFor) {
  const seat = (_player, index) => h("li", {}, h("button", { type: "button", class: "seat", onclick: listenerFor(index) }));
  setChildren(byId("seats"), players.map(seat));
}

function showSeats({ players, to_play: toPlay, winners }) {
  byId("seats").querySelectorAll(".seat").forEach((element, seat) => {
    const player = players[seat];
    element.setAttribute("aria-current", winners.length ? winners.includes(seat) : seat === toPlay);
    setChildren(
      element,
      avatar(player),
      nameView(player),
      h("b", { class: "count", "aria-hidden": "true" }, player.tiles),
      h("span", { class: "unseen" }, ngettext("{n} tile", "{n} tiles", player.tiles)),
      backs(player.tiles),
      h("small", { class: "opened", "data-opened": String(player.opened) }, icon(player.opened ? "unlocked" : "locked"), player.opened ? _("Opened") : _("Not opened")),
    );
  });
}

function toldView({ last }) {
  if (!last) return facts.hand > 0 && h("p", { class: "entry card" }, backs(facts.hand), _("Everyone takes {n} tiles.", { n: facts.hand }));
  return h("button", { type: "button", class: "entry card", "data-kind": last.kind, title: _("Before and after"), onclick: () => showDispute(last.number) }, entryView(last));
}

export function showBoard(game) {
  const running = !game.winners.length;
  byId("whose").textContent = heading(game);
  setChildren(byId("pile"), h("span", { class: "heap", "aria-hidden": "true", "data-empty": !game.pile }), _("Pile"), " ", h("b", {}, game.pile));
  showSeats(game);
  setChildren(byId("done"), avatar(game.players[game.to_play]), icon("valid"), _("Done"));
  setChildren(byId("draw"), icon(game.pile ? "draw" : "skip"), game.pile ? _("I drew a tile") : _("I pass"));
  for (const id of ["controls", "tools", "source", "sources"]) byId(id).hidden = !running;
  setChildren(byId("told"), toldView(game));
  setChildren(byId("table"), setsView(fromText(game.table), { played: game.last?.played }));
}
