// @ts-check
// A screen that fills the window and never scrolls: the referee, what it says, a scene and buttons.

import { button, h, setChildren } from "./dom.js";
import { _ } from "./sentences.js";
import { createVoiceCard } from "./voice-card.js";

const WIDEST_TILE_PX = 76;
const NARROWEST_TILE_PX = 26; // any smaller cannot be hit: the table scrolls instead
const TILES_ACROSS = 6.3; // a lesson's five tiles stay on one line of the rack
const SHRINK = 0.94;

/**
 * @typedef {object} Stage
 * @property {ReturnType<typeof createVoiceCard>} card
 * @property {HTMLElement} heading
 * @property {HTMLElement} status Beside the heading, for progress or counts.
 * @property {HTMLElement} scene
 * @property {HTMLElement} controls
 * @property {(...content: unknown[]) => void} show Replaces the scene.
 */

/**
 * Makes the tiles in a stage's scene as large as will fit, with every set on one line.
 * @param {Element} inside
 */
export function fitTiles(inside) {
  const scene = inside.closest(".stage-scene");
  if (!(scene instanceof HTMLElement)) return;
  const cloths = [...scene.querySelectorAll(".cloth")];
  const overflows = () =>
    cloths.some((one) => one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth);
  const widest = Math.min(WIDEST_TILE_PX, scene.clientWidth / TILES_ACROSS);
  for (
    let width = Math.max(widest, NARROWEST_TILE_PX);
    width >= NARROWEST_TILE_PX;
    width *= SHRINK
  ) {
    scene.style.setProperty("--fitted", `${Math.floor(width)}px`);
    if (!overflows()) return;
  }
}

/**
 * The page's own header gives way until `holder` is emptied with `closeStage`.
 * @param {HTMLElement} holder
 * @param {string} title
 * @param {() => void} onLeave
 * @returns {Stage}
 */
export function openStage(holder, title, onLeave) {
  const heading = h("h1", { tabindex: -1 }, title);
  const status = h("div", { class: "stage-status" });
  const card = createVoiceCard();
  const scene = h("div", { class: "stage-scene" });
  const controls = h("div", { class: "row centred buttons" });
  const back = button(_("Back"), { icon: "back", kind: "round", onclick: onLeave });
  const head = h("div", { class: "stage-head" }, back, heading, status);
  setChildren(holder, h("div", { class: "stage" }, head, card.element, scene, controls));
  document.body.classList.add("on-stage");
  new ResizeObserver(() => fitTiles(scene)).observe(scene);
  heading.focus();

  /** @type {Stage["show"]} */
  function show(...content) {
    setChildren(scene, content);
    fitTiles(scene);
  }
  return { card, heading, status, scene, controls, show };
}

/** @param {HTMLElement} holder */
export function closeStage(holder) {
  holder.replaceChildren();
  document.body.classList.remove("on-stage");
}
