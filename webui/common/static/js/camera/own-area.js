// @ts-check
// The play area belongs to the camera that it was marked on, held the way that it was held then.

import { deviceMemory } from "../memory.js";

/** @typedef {[number, number][]} Area Corners, from 0 to 1 across and down the picture. */
/** @typedef {import("./camera.js").Camera} Camera */

const KEY = "areas.1";

/** By camera, and then by how it is held. @type {Record<string, Record<string, Area>>} */
const areas = deviceMemory.read(KEY) ?? {};

/** @param {Camera} camera */
function heldAs({ video }) {
  // A phone that lies the other way round gives a picture of the same shape.
  const angle = screen.orientation?.angle ?? window.orientation ?? 0;
  return `${(video.videoWidth / video.videoHeight).toFixed(2)} ${angle}`;
}

/** @type {(camera: Camera) => Area | null} */
export const areaOf = (camera) => areas[camera.name]?.[heldAs(camera)] ?? null;

/**
 * Whether this camera has an area, but only for when it is held another way.
 * @param {Camera} camera
 */
export const isTurned = (camera) => camera.name in areas && !areaOf(camera);

/** @type {(camera: Camera, area: Area | null) => void} */
export function setArea(camera, area) {
  if (area) areas[camera.name] = { ...areas[camera.name], [heldAs(camera)]: area };
  else delete areas[camera.name];
  deviceMemory.write(KEY, areas);
}
