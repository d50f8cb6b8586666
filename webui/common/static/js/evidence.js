// A table before and after a turn, side by side. A side is `{sets, preview?}`.

import { h, icon, svg } from "./dom.js";
import { _ } from "./sentences.js";
import { badge, tileRow, tileView } from "./tile.js";

const MARGIN = 0.12; // of the longer side of what is shown: enough to find the place on the table
const MARK_ICONS = { played: "plus", moved: "swap", taken: "minus", asked: "unsure" };
const TACTIC_ICONS = { add: "plus", recombine: "swap", split: "split", free_joker: "joker" };

const markName = (mark) => ({ played: _("From the rack"), moved: _("Moved"), taken: _("Left the table") })[mark];

export const outlinesOf = (sets) => sets.flatMap(({ tiles }) => tiles.flatMap(({ outline }) => (outline ? [outline] : [])));

function frame(outlines, { width, height }) {
  if (!outlines.length) return [0, 0, width, height];
  const [xs, ys] = [0, 1].map((axis) => outlines.flat().map((point) => point[axis]));
  const margin = MARGIN * Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys));
  const [left, top] = [xs, ys].map((values) => Math.max(Math.min(...values) - margin, 0));
  return [left, top, Math.min(Math.max(...xs) + margin, width) - left, Math.min(Math.max(...ys) + margin, height) - top];
}

/** The part of a picture around `outlines`, with `marked`, `[{outline, mark}]`, drawn on it. */
export function spotView(preview, outlines, marked = []) {
  const { url, width, height } = preview;
  return svg(
    "svg",
    { class: "spot-view", viewBox: frame(outlines, preview).join(" "), role: "img", "aria-label": _("A photo of the table") },
    svg("image", { href: url, width, height, preserveAspectRatio: "none" }),
    marked.map(({ outline, mark }) => outline && svg("polygon", { points: outline, "data-mark": mark })),
  );
}

function markedTile(code, mark) {
  const tile = tileView(code, { "data-mark": mark, title: markName(mark) });
  if (mark) tile.append(h("span", { class: "badge" }, icon(MARK_ICONS[mark])));
  return tile;
}

/** `marks` is `{played: [[set, place]], ...}`. */
const markAt = (marks, set, place) =>
  Object.keys(marks).find((mark) => marks[mark]?.some(([s, p]) => s === set && p === place));

/** Sets as they lie, with no verdict. `only` holds the indices of those to show. */
export function setsView(sets, marks = {}, only = [...sets.keys()]) {
  if (!only.length) return h("p", { class: "bare" }, _("No tiles"));
  const row = (index) => h("li", { class: "tiles" }, sets[index].tiles.map(({ tile }, place) => markedTile(tile, markAt(marks, index, place))));
  return h("ul", { class: "laid" }, only.map(row));
}

/** `around` is where to look in the picture when none of these sets is in it. */
export function sideView(caption, { sets, preview }, marks = {}, { only = [...sets.keys()], around = [] } = {}) {
  const marked = sets.flatMap(({ tiles }, set) => tiles.map(({ outline }, place) => ({ outline, mark: markAt(marks, set, place) })));
  const outlines = outlinesOf(only.map((index) => sets[index]));
  return h(
    "figure",
    { class: "side" },
    caption && h("figcaption", {}, caption),
    preview && spotView(preview, outlines.length ? outlines : around, marked.filter(({ mark }) => mark)),
    h("div", { class: "felt" }, setsView(sets, marks, only)),
  );
}

/** `story` holds the places `played`, `taken_from` and `moved`. */
export function beforeAndAfter(before, after, { played = [], taken_from: taken = [], moved = [] }) {
  const used = Object.entries({ played, moved, taken }).filter(([, places]) => places.length);
  return [
    h(
      "div",
      { class: "sides" },
      sideView(_("Before"), before, { taken, moved: moved.map(({ from }) => from) }),
      sideView(_("After"), after, { played, moved: moved.map(({ to }) => to) }),
    ),
    h(
      "p",
      { class: "row centred legend" },
      used.map(([mark]) => h("span", { class: "row", "data-mark": mark }, h("span", { class: "badge" }, icon(MARK_ICONS[mark])), markName(mark))),
    ),
  ];
}

/** The tiles that came from the rack, and the tactics that it took. */
export function playView({ from_rack: tiles = [], tactics = [] }) {
  const chips = tactics.map(({ name, message }) => h("span", { class: "chip", "data-tactic": name }, icon(TACTIC_ICONS[name]), message));
  return tiles.length > 0 && h("span", { class: "row play" }, tileRow(tiles, "small"), chips);
}

/** The rules in plain words, and which of them are not on the rule sheet. */
export function rulesView({ status, rules = [], notes = [] }) {
  const lines = [...rules.map((rule) => h("p", {}, rule)), ...notes.map((note) => h("p", { class: "soft" }, note))];
  return lines.length > 0 && h("div", { class: "rule", "data-status": status }, badge(status), h("div", {}, lines));
}
