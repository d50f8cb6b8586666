// Draws one tile from its code, such as "R3" or "J".

import { h, icon } from "./dom.js";
import { _ } from "./sentences.js";

export const JOKER = "J";

export const inkOf = (code) => (code === JOKER ? null : code[0]);
export const numberOf = (code) => (code === JOKER ? null : Number(code.slice(1)));

export const inkName = (ink) =>
  ({ R: _("red"), B: _("blue"), G: _("green"), Y: _("yellow"), K: _("black") })[ink];

export const tileName = (code) =>
  code === JOKER ? _("joker") : _("{ink} {number}", { ink: inkName(inkOf(code)), number: numberOf(code) });

const statusName = (status) =>
  ({ valid: _("Right"), invalid: _("Not yet"), unsure: _("Not sure"), empty: _("No tiles") })[status];

export const badge = (status) =>
  h("span", { class: "badge", "data-status": status, role: "img", "aria-label": statusName(status) }, icon(status));

/** The shape that stands for an ink, for those who cannot tell the colours apart. */
export const inkMark = (ink) => h("span", { class: "row", "data-ink": ink }, icon(`ink-${ink}`, "mark"));

/**
 * With `onclick` the tile is a button. `status` marks it as at fault ("invalid") or "unsure";
 * a `ghost` is a tile that is not there.
 */
export function tileView(code, { status, ghost, ...attributes } = {}) {
  const ink = inkOf(code);
  return h(
    attributes.onclick ? "button" : "span",
    {
      class: ghost ? "tile ghost" : "tile",
      ...(attributes.onclick ? { type: "button" } : { role: "img" }),
      "aria-label": status ? `${tileName(code)}: ${statusName(status)}` : tileName(code),
      "data-tile": code,
      "data-ink": ink,
      "data-status": status,
      ...attributes,
    },
    ink ? [h("b", {}, numberOf(code)), icon(`ink-${ink}`, "mark")] : icon("joker", "joker"),
    status && badge(status),
  );
}

/** A row of tiles to look at. `kind` is any of small, centred and rack. */
export const tileRow = (codes, kind = "", options = {}) =>
  h("span", { class: `tiles ${kind}` }, codes.map((code) => tileView(code, options)));

/** Tiles that lie face down, or whose faces do not matter. */
export const blanks = (count, kind = "") => Array.from({ length: count }, () => h("span", { class: `tile ${kind}` }));
