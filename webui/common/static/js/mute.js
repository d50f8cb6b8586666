// One switch for speech and sounds, remembered on this device.

import { deviceMemory } from "./memory.js";

let muted = deviceMemory.read("muted.1") === true;

export const isMuted = () => muted;

/** Browsers play nothing before the first tap, and complain when asked to. */
export const mayPlay = () => !muted && (navigator.userActivation?.hasBeenActive ?? true);

export function setMuted(value) {
  muted = value;
  deviceMemory.write("muted.1", value);
  if (muted) window.speechSynthesis?.cancel();
}
