// @ts-check
// The page's views, of which one is shown at a time.

import { byId } from "/static/common/js/by-id.js";

/** @typedef {"start" | "looking" | "result" | "live" | "compare"} View */

/** @param {View} view */
export const isShown = (view) => !byId(view).hidden;

/** @param {View} view */
export function showView(view) {
  if (isShown(view)) return;
  for (const section of document.querySelectorAll("section[data-view]")) {
    section.toggleAttribute("hidden", section.id !== view);
  }
  if (document.querySelector("dialog[open]")) return;
  byId(view).querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}
