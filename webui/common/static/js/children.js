// Who is learning. A child picks their own picture, and needs to type nothing.

import { get, post } from "./api.js";
import { h } from "./dom.js";
import { tabMemory } from "./memory.js";
import { animalName, avatar, nameView } from "./players.js";

// For this tab only: the next child to sit down must not earn a sibling's stars.
const CHOSEN = "child.1";

export const loadChildren = async () => (await get("/api/children")).children;

export const chosenAmong = (children) => children.find(({ id }) => id === tabMemory.read(CHOSEN));

export const choose = (child) => tabMemory.write(CHOSEN, child.id);

/** A child who is called after their picture until an adult names them. */
export function addChild(picture, children) {
  const taken = (name) => children.some((child) => child.name.toLowerCase() === name.toLowerCase());
  let name = animalName(picture);
  for (let number = 2; taken(name); number++) name = `${animalName(picture)} ${number}`;
  return post("/api/children", { name, picture });
}

export const faceButton = ({ picture, name = animalName(picture) }, onclick, ...more) =>
  h("button", { type: "button", class: "button face", onclick }, avatar({ picture }), nameView({ name }), more);
