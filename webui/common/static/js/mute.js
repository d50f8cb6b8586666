// @ts-check
// Whether this device may make a sound. One switch serves speech and chimes, and is remembered.

import { deviceMemory } from "./memory.js";

let muted = deviceMemory.read("muted.1") === true;
let tapped = false;
let yielded = false;

/**
 * Calls `listener` during each tap or key press: the only moments at which WebKit grants sound or
 * a wake lock. A finger's `pointerdown` does not count, and iOS sends no `click` for plain text.
 * @param {() => void} listener
 */
export function onTap(listener) {
  for (const name of ["click", "touchend", "keydown"]) {
    addEventListener(name, listener, { capture: true });
  }
}

export const isMuted = () => muted;

/** Chrome also counts a tap on the page that led here. */
export const wasTapped = () => tapped || Boolean(navigator.userActivation?.hasBeenActive);

/** Browsers play nothing before the first tap, and complain when asked to. */
export const mayPlay = () => !muted && wasTapped();

export const mayChime = () => mayPlay() && !yielded;

/** @param {boolean} toAnother whether another device speaks for this one's table */
export function yieldVoice(toAnother) {
  yielded = toAnother;
}

/** @param {boolean} value */
export function setMuted(value) {
  muted = value;
  deviceMemory.write("muted.1", value);
  if (muted) window.speechSynthesis?.cancel();
}

onTap(() => {
  tapped = true;
  yielded = false;
});
