// Remembers small values in the browser. Storage can be blocked or full, and the page must then
// work without it. A key ends in its format's version: "settings.1".

function memory(storage) {
  return {
    read(key) {
      try {
        return JSON.parse(window[storage].getItem(`rummy.${key}`));
      } catch {
        return null;
      }
    },
    write(key, value) {
      try {
        // Removed first, so that a full store keeps nothing rather than something stale.
        window[storage].removeItem(`rummy.${key}`);
        window[storage].setItem(`rummy.${key}`, JSON.stringify(value));
      } catch {
        // Forgetting is the only harm.
      }
    },
    forget(key) {
      try {
        window[storage].removeItem(`rummy.${key}`);
      } catch {
        // Where storage is blocked, nothing was remembered.
      }
    },
  };
}

export const deviceMemory = memory("localStorage");
export const tabMemory = memory("sessionStorage");

/** The key of whether this device is the camera. */
export const FILMS = "films.1";

/** The key of the game that this device showed last. */
export const OWN_GAME = "game.1";
