// @ts-check
// The end of a game: for each player something kind and true, new stickers and their wins so far.
// The recap lies behind a button for grown-ups. The styles are in keepsakes.css.

import { holdButton } from "./asking.js";
import { openDialog } from "./dialog.js";
import { h, icon } from "./dom.js";
import { emblem, setsPicture, sticker } from "./emblems.js";
import { avatar, nameView } from "./players.js";
import { _, ngettext } from "./sentences.js";
import { tileRow } from "./tile.js";

const MOST_CUPS = 8; // more no longer look like a number

/** @param {Api.Keepsake} player */
function tally({ games, wins }) {
  const cups = Array.from({ length: Math.min(wins, MOST_CUPS) }, () => icon("cup"));
  const words = wins
    ? _("Games won: {wins} of {games}", { wins, games })
    : _("Games played: {games}", { games });
  return h("p", { class: "row soft tally-cups" }, cups, words);
}

/** @param {Api.Keepsake} player */
function card(player) {
  const stickers = player.stickers.map(({ lesson, title }) => sticker(lesson, title));
  return h(
    "li",
    { class: "card keepsake", "data-won": player.won },
    h("div", { class: "face" }, avatar(player), player.won && icon("cup"), nameView(player)),
    h(
      "div",
      {},
      h("p", {}, player.praise),
      player.sets.length > 0 && h("p", { class: "row feat" }, setsPicture(player.sets, player.own)),
      stickers.length > 0 && h("p", { class: "row stickers" }, stickers),
      player.games > 0 && tally(player),
    ),
  );
}

/** @param {Api.Keepsake} player */
function recapOf(player) {
  const { best, best_tiles: tiles, mistakes, lesson } = player.recap;
  const child = player.child === null ? "" : `&child=${player.child}`;
  const link =
    lesson &&
    h(
      "a",
      { class: "button", href: `/learn?lesson=${lesson.lesson}${child}` },
      emblem(lesson.lesson),
      lesson.title,
    );
  const made = mistakes.length ? mistakes : [_("None that I saw.")];
  return h(
    "section",
    { class: "recap" },
    h("h3", { class: "row" }, avatar(player), nameView(player)),
    h(
      "dl",
      {},
      [h("dt", {}, _("Best move")), h("dd", {}, tiles.length > 0 && tileRow(tiles, "small"), best)],
      [h("dt", {}, _("Mistakes")), made.map((mistake) => h("dd", {}, mistake))],
      link && [h("dt", {}, _("A lesson that fits")), h("dd", {}, link)],
    ),
  );
}

/** @param {Api.Keepsakes} keepsakes */
export const keepsakesView = ({ players }) => h("ul", { class: "keepsakes" }, players.map(card));

/** @param {Api.Keepsakes} keepsakes */
export const recapButton = ({ players }) =>
  holdButton(_("How it went"), () => openDialog(_("How it went"), () => players.map(recapOf)));

/** What to say aloud. With several players, each is named. @param {Api.Keepsakes} keepsakes */
export function keepsakeWords({ players }) {
  /** @param {Api.Keepsake} player */
  const words = ({ name, praise, stickers: { length } }) => [
    players.length > 1 && `${name}:`,
    praise,
    length > 0 && ngettext("You win a new sticker!", "You win {n} new stickers!", length),
  ];
  return players.flatMap(words).filter(Boolean).join(" ");
}
