// What the referee asks when the picture is unclear. One tap answers each question.

import { button, h } from "./dom.js";
import { findGap } from "./geometry.js";
import { cropView } from "./photo-view.js";
import { _ } from "./sentences.js";
import { codesOf } from "./set.js";
import * as dialogs from "./table-dialogs.js";
import * as edits from "./table-edits.js";
import { tileRow, tileView } from "./tile.js";

const LIKELIEST = 3; // more answers than this do not fit beside the crop on a phone

const question = (title, ...answers) =>
  h("div", { class: "question", role: "group", "aria-label": title }, h("h3", {}, title), answers);

function aboutTile(sets, index, place, context) {
  const { tile, outline, alternatives = [] } = sets[index].tiles[place];
  const { picture, change } = context;
  const answers = [tile, ...alternatives].slice(0, LIKELIEST).map((code) =>
    tileView(code, { onclick: () => change(edits.setTile(sets, index, place, code)) }),
  );
  return question(
    _("Which tile is this?"),
    h("div", { class: "tiles" }, picture && outline && cropView(picture, outline), answers),
    h(
      "div",
      { class: "row" },
      button(_("Another"), { icon: "tiles", onclick: () => change(dialogs.changeTile(sets, index, place, context)) }),
      button(_("Not a tile"), { icon: "bin", onclick: () => change(edits.removeTile(sets, index, place)) }),
    ),
  );
}

function aboutGap(sets, index, { pair, place }, { change }) {
  const [left, right] = pair
    ? pair.map((side) => codesOf(sets[side]))
    : [codesOf(sets[index]).slice(0, place), codesOf(sets[index]).slice(place)];
  const one = pair ? edits.join(sets, ...pair) : edits.settle(sets, index);
  const two = pair ? edits.settle(sets, ...pair) : edits.split(sets, index, place);
  const option = (label, table, ...rows) =>
    h(
      "button",
      { type: "button", class: "button option", onclick: () => change(table) },
      h("span", { class: "row" }, rows.map((row) => tileRow(row, "small"))),
      label,
    );
  return question(_("One set or two?"), option(_("One set"), one, [...left, ...right]), option(_("Two sets"), two, left, right));
}

function aboutEnds(sets, index, context) {
  const settled = edits.settle(sets, index);
  return question(
    _("Is this the whole set?"),
    h(
      "div",
      { class: "row" },
      button(_("Yes"), { icon: "valid", onclick: () => context.change(settled) }),
      button(_("Add a tile"), { icon: "plus", onclick: () => context.change(dialogs.addTile(settled, index, context)) }),
    ),
  );
}

/** The next question about a set, if any. `context` is `{box, picture, change(table or its promise)}`. */
export function questionAbout(sets, index, context) {
  const { tiles, doubt } = sets[index];
  const place = tiles.findIndex(({ sure }) => sure === false);
  if (place >= 0) return aboutTile(sets, index, place, context);
  if (!doubt) return null;
  const gap = doubt === "gap" && findGap(sets, index);
  return gap ? aboutGap(sets, index, gap, context) : aboutEnds(sets, index, context);
}
