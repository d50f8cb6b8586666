// @ts-check
// A question comes faster than a finger taps twice, and the second tap would answer it unread.

const PAUSE_MS = 600; // longer than a double tap, shorter than reading a question

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** For a moment, nothing on the page takes a tap. */
export function pause() {
  clearTimeout(timer);
  document.body.classList.add("paused");
  timer = setTimeout(() => {
    timer = undefined;
    document.body.classList.remove("paused");
  }, PAUSE_MS);
}

/** The styles stop a finger on a button. This stops one beside it, and a key. @param {Event} event */
function swallow(event) {
  const presses = !(event instanceof KeyboardEvent) || [" ", "Enter"].includes(event.key);
  if (!timer || !presses || !event.isTrusted) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const kind of ["click", "keydown"]) addEventListener(kind, swallow, { capture: true });
