// @ts-check
// Reads a photo for this page, which shows nobody's rack.

import { readPhoto } from "/static/common/js/api.js";
import { ask, yesOrNo } from "/static/common/js/asking.js";
import { h } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";
import { readWith } from "./corrections.js";

/** @typedef {Api.PhotoReading & {preview: Api.Preview, box: string}} Pictured */

/**
 * @param {Blob} photo
 * @param {Api.ReadRequest["racks"]} racks
 * @returns {Promise<Pictured>}
 */
export async function read(photo, racks) {
  const asked = settings(); // they may have changed by the time of the answer
  return { ...(await readPhoto(photo, { ...asked, racks })), box: readWith(asked) };
}

/**
 * Resolves to the reading, and to which racks to hide whenever this photo is read again.
 * @param {Blob} photo
 * @returns {Promise<[Pictured, Api.ReadRequest["racks"]]>}
 */
export async function readAskingAboutRacks(photo) {
  const reading = await read(photo, "likely");
  if (!reading.racks?.some(({ sure }) => !sure)) return [reading, "likely"];
  const picture = h("img", { src: reading.preview.url, alt: _("A photo of the table") });
  const isRack = await ask(_("Is this someone's rack?"), (/** @type {Function} */ close) => [
    h("div", { class: "photo asked" }, picture),
    yesOrNo(close),
  ]);
  return isRack === false ? [await read(photo, "sure"), "sure"] : [reading, "likely"];
}
