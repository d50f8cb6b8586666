// @ts-check
// Who is playing. Children tap their faces in the order of their turns, and type nothing.

import { addChild } from "/static/common/js/children.js";
import { h, setChildren } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { animalName, avatar, nameView } from "/static/common/js/players.js";
import { _ } from "/static/common/js/sentences.js";

/**
 * A child with a profile, a player of the last game who has none, or an animal that is free.
 * @typedef {{name: string, picture: string, child?: number, free?: boolean}} Face
 */

/** @type {(face: Face, player: Api.GamePlayer) => boolean} */
const isFaceOf = ({ child, name }, player) =>
  (child && child === player.child) || name === player.name;

/** @type {(children: Api.Profile[], latest?: Api.GameState) => Face[]} */
function facesOf(children, latest) {
  const known = children.map(({ id, name, picture }) => ({ name, picture, child: id }));
  const guests = (latest?.players ?? [])
    .filter((player) => !known.some((face) => isFaceOf(face, player)))
    .map(({ name, picture }) => ({ name, picture }));
  const taken = [...known, ...guests].map(({ picture }) => picture);
  /** @type {string[]} */
  const free = facts.pictures.filter((/** @type {string} */ picture) => !taken.includes(picture));
  // Enough to fill the last row of four, and two rows at the least.
  const room = Math.max(8 - taken.length, 4 - (taken.length % 4));
  const animals = free
    .slice(0, room)
    .map((picture) => ({ name: animalName(picture), picture, free: true }));
  return [...known, ...guests, ...animals];
}

export class Faces {
  /** In the order of their turns. @type {Face[]} */
  chosen;
  #lastTime;
  #children;

  /**
   * @param {Api.Profile[]} children
   * @param {Api.GameState | undefined} latest Its players are chosen already.
   * @param {unknown[]} busy The children who are playing at another table.
   * @param {() => void} onChange
   */
  constructor(children, latest, busy, onChange) {
    const all = facesOf(children, latest);
    const isFree = (/** @type {Face} */ { child }) => !child || !busy.includes(child);
    const last = (latest?.players ?? []).map((player) =>
      all.find((face) => isFaceOf(face, player)),
    );
    this.#children = [...children];
    this.#lastTime = last;
    this.chosen = last.flatMap((face) => (face && isFree(face) ? [face] : []));
    const draw = () => {
      for (const [index, face] of all.entries()) {
        const place = this.chosen.indexOf(face) + 1;
        const order = place > 0 && h("b", { class: "order", "aria-hidden": "true" }, place);
        views[index].setAttribute("aria-pressed", String(place > 0));
        setChildren(views[index], avatar(face), nameView(face), order);
      }
    };
    const views = all.map((face) => {
      const onclick = () => {
        const others = this.chosen.filter((one) => one !== face);
        this.chosen = others.length < this.chosen.length ? others : [...others, face];
        draw();
        onChange();
      };
      return h("button", { type: "button", class: "button who", disabled: !isFree(face), onclick });
    });
    this.element = h("div", { class: "faces", role: "group", "aria-label": _("Players") }, views);
    draw();
  }

  get areAsLastTime() {
    const [now, last] = [this.chosen, this.#lastTime];
    return now.length === last.length && now.every((face, seat) => face === last[seat]);
  }

  /** Resolves to what a new game needs of its players, once each new face has a profile. */
  async players() {
    for (const face of this.chosen.filter(({ free }) => free)) {
      /** @type {Api.Profile} */
      const profile = await addChild(face.picture, this.#children);
      this.#children.push(profile);
      Object.assign(face, { name: profile.name, child: profile.id, free: false });
    }
    const pictures = this.chosen.map(({ picture }) => picture);
    // Two children may have chosen one animal, and a game must tell them apart.
    for (const [seat, picture] of pictures.entries()) {
      if (pictures.indexOf(picture) === seat) continue;
      pictures[seat] = facts.pictures.find((/** @type {string} */ one) => !pictures.includes(one));
    }
    const children = this.chosen.map(({ child }) => child ?? null);
    return { players: this.chosen.map(({ name }) => name), pictures, children };
  }
}
