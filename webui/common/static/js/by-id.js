// @ts-check

/** An element that the page's template always has. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
