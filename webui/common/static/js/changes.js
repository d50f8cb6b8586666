// @ts-check
// Parts of a page are drawn only when they differ, so that a finger on its way down finds its button.

/** Returns what tells whether the values of a named part differ from those that it had last. */
export function createDiffers() {
  /** @type {Record<string, string>} */
  const drawn = {};
  return (/** @type {string} */ part, /** @type {unknown[]} */ ...values) => {
    const before = drawn[part];
    drawn[part] = JSON.stringify(values);
    return before !== drawn[part];
  };
}
