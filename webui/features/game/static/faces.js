// @ts-check
// Who is playing. Children tap their faces in the order of their turns, and type nothing.

import { post } from "/static/common/js/api.js";
import { addChild } from "/static/common/js/children.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { animalName, avatar, nameView } from "/static/common/js/players.js";
import { _ } from "/static/common/js/sentences.js";

/**
 * A child with a profile, a player of the last game who has none, or an animal that is free.
 * @typedef {{name: string, picture: string, child?: number, given?: string, free?: boolean}} Face
 */

/** @type {(children: Api.Profile[], latest?: Api.GameState) => Face[]} */
function facesOf(children, latest) {
  const known = children.map(({ id, name, picture }) => ({ name, picture, child: id }));
  const guests = (latest?.players ?? [])
    .filter(
      (player) => !known.some(({ child, name }) => child === player.child || name === player.name),
    )
    .map(({ name, picture }) => ({ name, picture }));
  const taken = [...known, ...guests].map(({ picture }) => picture);
  /** @type {string[]} */
  const free = facts.pictures.filter((/** @type {string} */ picture) => !taken.includes(picture));
  const animals = free.map((picture) => ({ name: animalName(picture), picture, free: true }));
  return [...known, ...guests, ...animals];
}

export class Faces {
  /** In the order of their turns. @type {Face[]} */
  chosen = [];
  #children;
  #buttons;
  #onChange;

  /**
   * @param {Api.Profile[]} children
   * @param {Api.GameState | undefined} latest
   * @param {() => void} onChange
   */
  constructor(children, latest, onChange) {
    this.#children = [...children];
    this.#onChange = onChange;
    this.#buttons = facesOf(children, latest).map((face) => {
      const onclick = () => this.#toggle(face);
      return { face, view: h("button", { type: "button", class: "button who", onclick }) };
    });
    const views = this.#buttons.map(({ view }) => view);
    this.element = h("div", { class: "faces", role: "group", "aria-label": _("Players") }, views);
    this.#draw();
  }

  /** @param {Face} face */
  #toggle(face) {
    const others = this.chosen.filter((one) => one !== face);
    this.chosen = others.length < this.chosen.length ? others : [...others, face];
    this.#draw();
    this.#onChange();
  }

  #draw() {
    for (const { face, view } of this.#buttons) {
      const place = this.chosen.indexOf(face);
      const mark = place === 0 ? icon("star") : place + 1;
      view.setAttribute("aria-pressed", String(place >= 0));
      const order = place >= 0 && h("b", { class: "order", "aria-hidden": "true" }, mark);
      setChildren(view, avatar(face), nameView({ name: face.given || face.name }), order);
    }
  }

  /** For a grown-up to give the chosen players their own names. */
  nameFields() {
    return this.chosen.map((face, seat) => {
      /** @type {HTMLInputElement} */
      const input = h("input", {
        type: "text",
        value: face.given ?? "",
        placeholder: face.name,
        maxlength: facts.longestName,
        autocomplete: "off",
        "aria-label": _("Name of player {n}", { n: seat + 1 }),
        oninput: () => {
          face.given = input.value.trim();
          this.#draw();
        },
      });
      return h("div", { class: "row naming" }, avatar(face), input);
    });
  }

  /** Resolves to what a new game needs of its players, once each new face has a profile. */
  async players() {
    for (const face of this.chosen) await this.#store(face);
    const pictures = this.chosen.map(({ picture }) => picture);
    // Two children may have chosen one animal, and a game must tell them apart.
    for (const [seat, picture] of pictures.entries()) {
      if (pictures.indexOf(picture) === seat) continue;
      pictures[seat] = facts.pictures.find((/** @type {string} */ one) => !pictures.includes(one));
    }
    const children = this.chosen.map(({ child }) => child ?? null);
    return { players: this.chosen.map(({ name }) => name), pictures, children };
  }

  /** @param {Face} face */
  async #store(face) {
    const { given: name, picture, child } = face;
    if (!name && !face.free) return;
    /** @type {Api.Profile} */
    const profile = name
      ? await post(child === undefined ? "/api/children" : `/api/children/${child}`, {
          name,
          picture,
        })
      : await addChild(picture, this.#children);
    this.#children.push(profile);
    Object.assign(face, { name: profile.name, child: profile.id, given: "", free: false });
  }
}
