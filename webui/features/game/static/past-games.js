// @ts-check
// The games on this referee.

import { get, request } from "/static/common/js/api.js";
import { holdButton } from "/static/common/js/asking.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _, dateText, ngettext } from "/static/common/js/sentences.js";

/** @type {(game: Api.GameState, onGone: () => unknown) => Promise<void>} */
async function remove({ id, players }, onGone) {
  const title = _("Delete this game and its photos?");
  const faces = players.map((player) => avatar(player));
  const sure = await openDialog(title, (/** @type {(sure: boolean) => void} */ close) => [
    h("div", { class: "row centred" }, faces),
    holdButton(_("Delete the game"), () => close(true), { icon: "bin" }),
  ]);
  if (!sure) return;
  await request("DELETE", `/api/games/${id}`);
  await onGone();
}

/** @type {(game: Api.GameState, onGone: () => unknown) => HTMLElement} */
function gameView(game, onGone) {
  const when = dateText(new Date((game.changed ?? 0) * 1000));
  const players = game.players.map((player, seat) => {
    const cup = game.winners.includes(seat) && icon("cup");
    return h("span", { class: "row player" }, avatar(player), nameView(player), cup);
  });
  const state = game.ending
    ? _("This game is over.")
    : ngettext("{n} turn so far.", "{n} turns so far.", game.turn);
  const about = [
    h("span", { class: "row" }, players),
    h("span", { class: "soft" }, `${state} ${when}`),
  ];
  const onclick = () => reported(remove)(game, onGone);
  return h(
    "li",
    { class: "card row" },
    h("a", { href: `/games/${game.id}` }, about),
    button(_("Delete the game"), { icon: "bin", kind: "round quiet", onclick }),
  );
}

/** How many games are listed at first, and how many more each tap adds. */
const AT_A_TIME = 50;
let most = AT_A_TIME;

/** @type {() => Promise<Api.GameList>} */
export const loadGames = () => get(`/api/games?most=${most}`);

/** @type {(list: Api.GameList, reload: () => unknown) => unknown} */
export function pastGamesView({ games, damaged = [], more }, reload) {
  const items = games.map((game) => gameView(game, reload));
  async function onclick() {
    most += AT_A_TIME;
    await reload();
    /** @type {NodeListOf<HTMLElement>} */
    const links = document.querySelectorAll(".games a");
    links[games.length]?.focus();
  }
  return [
    games.length > 0 && h("ul", { class: "games" }, items),
    more && button(_("Older games"), { icon: "clock", onclick }),
    damaged.map(({ message }) => h("p", { class: "soft" }, message)),
  ];
}
