// How players and their racks are drawn. The styles are in parts.css.

import { h, svg } from "./dom.js";
import { _ } from "./sentences.js";

const MOST_BACKS = 24; // more tiles than this no longer look like a number

/** A picture is an animal, and perhaps what it wears: "fox", "fox-crown". */
export function animalName(picture) {
  const [kind, worn] = picture.split("-");
  const animal = { fox: _("Fox"), frog: _("Frog"), owl: _("Owl"), pig: _("Pig"), cat: _("Cat"), bear: _("Bear"), rabbit: _("Rabbit"), panda: _("Panda"), mouse: _("Mouse"), lion: _("Lion"), penguin: _("Penguin"), monkey: _("Monkey") }[kind];
  return { crown: _("Crown {animal}", { animal }), hat: _("Party {animal}", { animal }), bow: _("Bow {animal}", { animal }), flower: _("Flower {animal}", { animal }) }[worn] ?? animal;
}

export const avatar = ({ picture }, kind = "") =>
  svg("svg", { class: `icon avatar ${kind}`, "aria-hidden": "true" }, picture.split("-").map((part) => svg("use", { href: `#icon-animal-${part}` })));

/** A name keeps its own direction, whatever script it is in. */
export const nameView = ({ name }) => h("bdi", { class: "name" }, name);

/** A rack as others see it: the backs of its tiles. */
export const backs = (count) =>
  h("span", { class: "backs", "aria-hidden": "true" }, Array.from({ length: Math.min(count, MOST_BACKS) }, () => h("i")));

export const playerButtons = (players, pick) =>
  h(
    "div",
    { class: "row centred" },
    players.map((player, seat) => h("button", { type: "button", class: "button who", onclick: () => pick(seat) }, avatar(player), nameView(player))),
  );
