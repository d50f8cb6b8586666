// @ts-check
// How this screen shows the referee the table: by camera or photo, or with tiles laid out on it.

import { byId } from "/static/common/js/by-id.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { hasPicture, onCamera, view } from "./camera.js";
import { laidSets } from "./laid-tiles.js";

/**
 * What goes with a tap. With none of the three, the table is not looked at.
 * @typedef {{sets?: Api.GivenSet[], photo?: Blob, live?: boolean}} Look
 */

const CHOSEN = "game-source.1";

export const laysOnScreen = () => byId("stage").dataset.source === "screen";

/** @param {boolean} on */
export function layOnScreen(on) {
  byId("stage").dataset.source = on ? "screen" : "live";
  deviceMemory.write(CHOSEN, byId("stage").dataset.source);
  if (on) view.feed.camera.stop();
}

/**
 * Resolves to undefined if it is called off. A draw takes no photo: it stays one tap.
 * @type {(drawing: boolean) => Promise<Look | undefined>}
 */
export async function lookAtTable(drawing) {
  if (laysOnScreen()) return { sets: laidSets() };
  if (hasPicture() || drawing) return { live: hasPicture() };
  const photo = await takePhoto();
  return photo && { photo };
}

/** Takes up this device's last choice. A camera that starts, here or elsewhere, goes before it. */
export function startSources() {
  layOnScreen(deviceMemory.read(CHOSEN) === "screen");
  let hadPicture = false;
  onCamera(() => {
    if (hasPicture() && !hadPicture) layOnScreen(false);
    hadPicture = hasPicture();
  });
  byId("picture").append(view.element);
  if (!laysOnScreen() || location.search) view.resume();
}
