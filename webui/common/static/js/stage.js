// @ts-check
// A screen that fills the window and never scrolls: the referee, what it says, a scene and buttons.

import { byId } from "./by-id.js";
import { button, h, setChildren } from "./dom.js";
import { _ } from "./sentences.js";
import { createVoiceCard } from "./voice-card.js";

const WIDEST_TILE_PX = 76;
const NARROWEST_TILE_PX = 26; // any smaller cannot be hit: the table scrolls instead
const TILES_ACROSS = 6.3; // a lesson's five tiles stay on one line of the rack
const NARROWEST_ON_RACK_PX = 38; // a second row is better than tiles smaller than this
const PITCH = 1.13; // tile widths from one tile to the next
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
  // The rack takes as few rows as it can, and leaves the rest to the table.
  const held = scene.querySelectorAll(".board > .on-rack > .tile:not(.slot)").length;
  const onRack = (/** @type {number} */ rows) =>
    scene.clientWidth / (Math.ceil(held / rows) * PITCH + 0.5);
  const rows = [1, 2].find((count) => onRack(count) >= NARROWEST_ON_RACK_PX) ?? 3;
  scene.style.setProperty("--on-rack", `${Math.floor(onRack(rows))}px`);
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

/**
 * A stage that covers whatever the page shows. `closed` resolves when it has gone.
 * @param {string} title
 * @returns {Stage & {close: () => void, closed: Promise<unknown>}}
 */
export function openStageDialog(title) {
  const [holder, notice] = [h("div"), byId("notice")];
  const wasOnStage = document.body.classList.contains("on-stage");
  // A dialog hides the page's notice, which tells of a camera or a network that has gone.
  const dialog = h("dialog", { class: "staged", "aria-label": title }, holder, notice);
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() => {
    document.body.append(notice);
    document.body.classList.toggle("on-stage", wasOnStage);
    dialog.remove();
  });
  const close = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  return { ...openStage(holder, title, close), close, closed };
}
