// @ts-check
// The ways in which this screen can show the referee the table, and the choice between them.

import { byId } from "/static/common/js/by-id.js";
import { h, icon } from "/static/common/js/dom.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { choice, fieldset } from "/static/common/js/settings-form.js";
import { hasPicture, onCamera, restingSets, startCamera, view } from "./camera.js";
import { laidSets } from "./laid-tiles.js";

/**
 * What goes with a tap. With none of the three, the table is not looked at.
 * @typedef {{sets?: Api.GivenSet[], photo?: Blob, live?: boolean}} Look
 */

/**
 * @typedef {object} Source
 * @property {string} label
 * @property {string} icon
 * @property {(drawing: boolean) => Promise<Look | undefined>} look Undefined if it is called off.
 * @property {() => Promise<Blob | undefined>} photo
 * @property {() => {tiles: {tile: string}[]}[] | undefined} sets How the table lies, if known.
 */

const CHOSEN = "game-source.1";

/**
 * A draw takes no photo: it stays one tap.
 * @type {(drawing: boolean, get: Source["photo"]) => Promise<Look | undefined>}
 */
async function inAPhoto(drawing, get) {
  if (drawing) return {};
  const photo = await get();
  return photo && { photo };
}

const snap = () => (view.feed.camera.trouble ? choosePhoto({ capture: true }) : takePhoto());

/** @type {Record<string, Source>} */
const SOURCES = {
  live: {
    label: _("Camera"),
    icon: "camera",
    look: async (drawing) => (hasPicture() ? { live: true } : inAPhoto(drawing, snap)),
    photo: snap,
    sets: restingSets,
  },
  file: {
    label: _("Choose a photo"),
    icon: "picture",
    look: (drawing) => inAPhoto(drawing, choosePhoto),
    photo: choosePhoto,
    sets: () => undefined,
  },
  screen: {
    label: _("Lay out tiles"),
    icon: "tiles",
    look: async () => ({ sets: laidSets() }),
    photo: takePhoto,
    sets: laidSets,
  },
};

let chosen = "live";

export const activeSource = () => SOURCES[chosen];

/** @param {string} name */
function choose(name) {
  chosen = Object.hasOwn(SOURCES, name) ? name : "live";
  byId("stage").dataset.source = chosen;
  if (chosen !== "live") view.feed.camera.stop();
}

export function sourceChoice() {
  const choices = Object.entries(SOURCES).map(([name, source]) => {
    const onchange = () => {
      deviceMemory.write(CHOSEN, name);
      choose(name);
    };
    const input = { type: "radio", name: "source", checked: name === chosen, onchange };
    return choice(input, h("span", { class: "row" }, icon(source.icon), source.label));
  });
  return fieldset(_("How do I see the table?"), choices, "sources");
}

/** Takes up this device's last choice. A camera that starts, here or elsewhere, goes before it. */
export function startSources() {
  choose(deviceMemory.read(CHOSEN) ?? "live");
  let hadPicture = false;
  onCamera(() => {
    if (hasPicture() && !hadPicture) choose("live");
    hadPicture = hasPicture();
  });
  startCamera(chosen === "live");
}
