// @ts-check
// Keeps the screen on while it films or shows a game.

import { deviceMemory } from "./memory.js";
import { onTap, wasTapped } from "./mute.js";
import { clearNotice, showNotice } from "./notice.js";
import { _ } from "./sentences.js";

const TOLD = "told-of-sleep.1";

/** @type {Set<symbol>} */
const wishes = new Set();
/** @type {WakeLockSentinel | undefined} */
let lock;
let granted = false;
let askedForTap = false;

async function request() {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    const next = await navigator.wakeLock?.request("screen");
    if (!next) return;
    granted = true;
    if (wishes.size && (!lock || lock.released)) lock = next;
    else next.release();
  } catch {
    // After a tap, the cause is a low battery. The screen may then sleep, and all else works.
    if (!wishes.size || wasTapped()) return;
    askedForTap = true;
    showNotice(_("Tap the screen once, so that it stays on."));
  }
}

function tellOfSleep() {
  if (deviceMemory.read(TOLD) || !matchMedia("(pointer: coarse)").matches) return;
  deviceMemory.write(TOLD, true);
  showNotice(_("I cannot keep this screen on. In the device's settings, set Auto-Lock to Never."));
}

/** Keeps the screen on until the function that it returns is called. */
export function keepAwake() {
  const wish = Symbol();
  wishes.add(wish);
  if ("wakeLock" in navigator) request();
  else tellOfSleep();
  return () => {
    wishes.delete(wish);
    if (!wishes.size) lock?.release();
  };
}

// WebKit grants a lock only during a tap, or to a page that once got one so. A camera opens long
// after the tap that started it, so the first tap asks even if nothing is wished for yet.
onTap(() => {
  if (askedForTap) clearNotice();
  askedForTap = false;
  if (wishes.size || !granted) request();
});

// A hidden page loses its lock.
document.addEventListener("visibilitychange", () => wishes.size && request());
