// While anything holds a pause, no camera may watch or mirror the table, and no turn ends.

const holders = new Set();
const listeners = [];

export const isPaused = () => holders.size > 0;

/** Calls `listener(paused)` when a pause begins or the last one ends. */
export const onPause = (listener) => listeners.push(listener);

/** Returns the function that ends this pause. */
export function pause() {
  const holder = Symbol();
  const tell = () => listeners.forEach((listener) => listener(isPaused()));
  holders.add(holder);
  if (holders.size === 1) tell();
  return () => holders.delete(holder) && !isPaused() && tell();
}
