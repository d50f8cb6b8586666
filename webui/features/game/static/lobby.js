// The games on this referee, and the way to a new one.

import { get, post, request } from "/static/common/js/api.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { _, language, ngettext } from "/static/common/js/sentences.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";
import { holdButton } from "/static/common/js/asking.js";
import { reported } from "/static/common/js/reported.js";
import { setUp } from "./setup.js";
import { showStep } from "./steps.js";

const open = ({ id }) => location.assign(`/games/${id}`);

const remove = reported(async (game) => {
  const sure = await openDialog(_("Delete this game and its photos?"), (close) => [
    h("div", { class: "row centred" }, game.players.map((player) => avatar(player))),
    holdButton(_("Delete the game"), () => close(true), { icon: "bin" }),
  ]);
  if (!sure) return;
  await request("DELETE", `/api/games/${game.id}`);
  await showLobby();
});

function gameView(game) {
  const when = new Date(game.changed * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const players = game.players.map((player, seat) =>
    h("span", { class: "row player" }, avatar(player), nameView(player), game.winners.includes(seat) && icon("cup")),
  );
  const state = game.winners.length ? _("This game is over.") : ngettext("{n} turn so far.", "{n} turns so far.", game.turn);
  return h(
    "li",
    { class: "card row" },
    h("a", { href: `/games/${game.id}` }, h("span", { class: "row" }, players), h("span", { class: "soft" }, `${state} ${when}`)),
    button(_("Delete the game"), { icon: "bin", kind: "round quiet", onclick: () => remove(game) }),
  );
}

async function showLobby() {
  const { games = [] } = (await reported(get)("/api/games")) ?? {};
  const [latest] = games;
  const start = (underWay) =>
    reported(async () => {
      const game = await setUp(latest, underWay);
      await (game ? open(game) : showLobby());
    });
  const again = reported(async () => open(await post(`/api/games/${latest.id}/again`)));
  const faces = latest?.players ?? facts.pictures.slice(0, 4).map((picture) => ({ picture }));
  const over = latest?.winners.length > 0;
  showStep(_("Let's play!"), [
    h("div", { class: "row centred felt faces" }, faces.map((player) => avatar(player, "huge"))),
    latest && !over && button(_("Carry on"), { icon: "next", kind: "primary big", onclick: () => open(latest) }),
    latest && button(_("Play again"), { icon: "once-more", kind: over ? "primary big" : "", onclick: again }),
    button(_("New game"), { icon: "plus", kind: latest ? "" : "primary big", onclick: start(false) }),
    h(
      "div",
      { class: "pair" },
      button(_("Join a game under way"), { icon: "tiles", onclick: start(true) }),
      h("a", { class: "button", href: "/allowed" }, icon("scales"), _("Was that allowed?")),
    ),
    latest && [h("h2", {}, _("Our games")), h("ul", { class: "games" }, games.map(gameView))],
  ]);
}

// Also when the browser's Back button restores this page as it was left.
addEventListener("pageshow", showLobby);
