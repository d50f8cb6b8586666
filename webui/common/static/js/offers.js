// @ts-check
// When the trouble is the box and not the child, nothing is marked, and one button puts it right.

import { button, h, icon } from "./dom.js";
import { _ } from "./sentences.js";
import { saveSettings, settings } from "./settings.js";

/** @typedef {Api.Judgement & {advice?: string[], advice_messages?: string[]}} Advised */

/**
 * Learned tiles stay chosen if they have these inks.
 * @param {{rules: string, inks: string}} box
 */
export function useBox({ rules, inks }) {
  const now = settings();
  saveSettings({ ...now, rules, inks, tiles: now.inks === inks ? now.tiles : "" });
}

/** @param {Advised} verdict */
const needsLearning = ({ advice }) => advice?.includes("new_box") ?? false;

/**
 * The button for a verdict or a reading, or null if it needs none.
 * @param {Advised | null} verdict
 * @returns {HTMLElement | null}
 */
export function offerView(verdict) {
  const box = verdict?.looks_like;
  if (box) {
    const onclick = () => useBox(box);
    return button(_("Play with classic tiles"), { icon: "box", kind: "primary", onclick });
  }
  if (!verdict || !needsLearning(verdict)) return null;
  return h("a", { class: "button primary", href: "/tiles" }, icon("tiles"), _("Learn my tiles"));
}

/**
 * A verdict as it is to be shown while a button is on offer.
 * @template {Advised} V
 * @param {V} verdict
 * @returns {V}
 */
export function heldBack(verdict) {
  const box = verdict.looks_like;
  if (!box && !needsLearning(verdict)) return verdict;
  const sets = verdict.sets.map((set) => ({
    ...set,
    status: undefined,
    mark: "none",
    at: [],
    split_at: undefined,
    // Of another box every tile is in doubt, and the button answers all those questions at once.
    ...(box && { doubt: null, tiles: set.tiles.map((tile) => ({ ...tile, sure: true })) }),
  }));
  const words = box
    ? { message: box.message, advice_messages: [] }
    : { message: _("I do not know these tiles yet.") };
  return { ...verdict, ...words, status: "unsure", reason: null, at: [], notes: [], sets };
}
