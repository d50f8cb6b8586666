// @ts-check
// When the game turns out to be played with other tiles than it was started with.

import { button } from "/static/common/js/dom.js";
import { offerView, useBox } from "/static/common/js/offers.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";
import { change, currentGame } from "./state.js";

export const playWithSettings = reported(() => change("/box", settings()));

export function settingsDiffer() {
  const [ours, theirs] = [currentGame().options, settings()];
  return (
    ours.rules !== theirs.rules || ours.inks !== theirs.inks || (ours.tiles ?? "") !== theirs.tiles
  );
}

/**
 * The one button for a reading that needs it, else null.
 * @param {Api.LiveReading} reading
 * @returns {HTMLElement | null}
 */
export function boxOffer(reading) {
  const box = reading.looks_like;
  const learnedSince = !box && settings().tiles && settingsDiffer();
  const offer = offerView(reading);
  if (!offer || !(box || learnedSince)) return offer;
  function onclick() {
    if (box) useBox(box);
    playWithSettings();
  }
  const label = box ? _("Play with classic tiles") : _("Play on with the chosen box");
  return button(label, { icon: "box", kind: "primary", onclick });
}
