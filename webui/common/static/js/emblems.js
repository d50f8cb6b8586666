// The pictures that stand for each lesson and each kind of task, for a child who cannot read.

import { h, icon } from "./dom.js";
import { drawnTile } from "./explain.js";
import { _, ngettext } from "./sentences.js";
import { settings } from "./settings.js";
import { badge, blanks, JOKER } from "./tile.js";

const MOST_STARS = 3;

/** In the inks of the family's box. */
export function emblem(lesson) {
  const [a, b, c] = settings().inks;
  const row = (ink, ...numbers) => numbers.map((number) => drawnTile(ink + number));
  const arriving = (code) => drawnTile(code, "come");
  const parts = {
    groups: [row(a, 7), row(b, 7), row(c, 7)],
    runs: row(b, 1, 2, 3),
    joker: [row(a, 4), drawnTile(JOKER), row(a, 6)],
    opening: [h("span", { class: "on-rack" }, row(c, 2, 3, 4)), icon("up")],
    add: [row(a, 3, 4, 5), arriving(`${a}6`)],
    recombine: [row(b, 2, 3, 4), drawnTile(`${b}5`, "lifted")],
    split: [row(c, 1, 2, 3), icon("split"), row(c, 4, 5, 6)],
    free_joker: [row(b, 6), h("span", { class: "stacked" }, arriving(`${b}7`), drawnTile(JOKER, "lifted")), row(b, 8)],
  };
  return h("span", { class: "emblem", "data-lesson": lesson, "aria-hidden": "true" }, parts[lesson]);
}

/** What a task asks: from what, to what. */
export function taskPicture({ key: { lesson, kind }, change }) {
  const arrow = icon("next");
  switch (kind) {
    case "is_set":
      return [icon("thumb", "yes"), icon("unsure"), icon("thumb", "no")];
    case "missing":
      if (lesson === "joker") return [drawnTile(JOKER), arrow, questionTile()];
      return [blanks(1), questionTile(), blanks(1)];
    case "mend":
      return [change !== "add" && blanks(1, "gone"), change !== "remove" && [icon("plus"), blanks(1, "come")], arrow, badge("valid")];
    case "play":
      return [h("span", { class: "on-rack" }, blanks(2, "ghost")), arrow, emblem(lesson)];
    default:
      return [icon("pointing"), arrow, emblem(lesson)];
  }
}

/** Real sets as a picture, in which the tiles of `own` stand out. */
export function setsPicture(sets, own) {
  const left = [...own];
  const tile = (code) => drawnTile(code, left.includes(code) && left.splice(left.indexOf(code), 1) ? "come" : "");
  return sets.map((tiles) => h("span", { class: "emblem real", "aria-hidden": "true" }, tiles.map(tile)));
}

export const drawing = () => [h("span", { class: "draw-pile" }, blanks(3)), icon("next"), h("span", { class: "on-rack" }, blanks(1, "arriving"))];

export const emptyRack = () => h("span", { class: "on-rack" }, blanks(3, "ghost"));

/** An empty rack wins. */
export const goingOut = () => [h("span", { class: "on-rack" }, blanks(3)), icon("next"), h("span", { class: "on-rack" }, blanks(1, "ghost")), icon("star", "won")];

export const sticker = (lesson, title) =>
  h("span", { class: "sticker", "data-lesson": lesson, role: "img", "aria-label": _("Sticker: {name}", { name: title }), title }, emblem(lesson));

export const questionTile = () => h("span", { class: "tile ghost missing asked" }, icon("unsure"));

export const starsView = (count = 0) =>
  h(
    "span",
    { class: "stars", role: "img", "aria-label": ngettext("{n} star", "{n} stars", count) },
    Array.from({ length: MOST_STARS }, (_item, index) => icon("star", index < count ? "won" : "")),
  );
