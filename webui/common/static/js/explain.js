// Explains a verdict on a set with the child's own tiles. How each reason moves is in explain.css.
// Nothing is told by movement alone: the ghosts and the mended set stay when it ends or is off.

import { button, h, icon } from "./dom.js";
import { _ } from "./sentences.js";
import { say } from "./speech.js";
import { badge, JOKER, tileView } from "./tile.js";

/** A tile that is only a picture: the sentence beside it tells the same. */
export const drawnTile = (code, kind = "") =>
  tileView(code, { class: `tile ${kind}`, role: null, "aria-label": null, "aria-hidden": "true", "data-tile": null });

/** What explain.css should play for this set, if anything. */
export function motionOf({ status, reason, split_at: seams }) {
  if (status !== "invalid") return null;
  return seams ? "pushed_together" : reason;
}

/** Where a missing tile belongs in a row that may lie either way round. */
function placeFor(code, row, mended) {
  const at = mended.indexOf(code);
  const [before, after] = [mended[at - 1], mended[at + 1]].map((neighbour) => row.indexOf(neighbour));
  if (before >= 0 && after >= 0) return Math.max(before, after);
  const kept = mended.filter((tile) => row.includes(tile));
  const backwards = row.indexOf(kept[0]) > row.indexOf(kept.at(-1));
  if (before >= 0) return backwards ? before : before + 1;
  if (after >= 0) return backwards ? after + 1 : after;
  return 0;
}

function withGhosts(tiles, codes, { add, tiles: mended }) {
  const [row, shown] = [[...codes], [...tiles]];
  for (const code of add) {
    const place = placeFor(code, row, mended);
    row.splice(place, 0, code);
    shown.splice(place, 0, drawnTile(code, "ghost missing"));
  }
  return shown;
}

/** Gives a tile a second face, which it turns into and back. */
const turnInto = (tile, code) => tile.append(drawnTile(code, "other-face"));

/** The elements of a set's tiles, with what explains the verdict put between and on them. */
export function explained(set, tiles) {
  const codes = set.tiles.map(({ tile }) => tile);
  const { at = [], fix } = set;
  const motion = motionOf(set);
  if (set.status === "valid") {
    const jokers = tiles.filter((_tile, place) => codes[place] === JOKER);
    set.stands_for?.forEach((meaning, index) => turnInto(jokers[index], meaning));
  }
  if (!motion) return tiles;
  for (const place of fix?.remove ?? at) tiles[place].classList.add("leaving");
  if (fix && !fix.remove.length) return withGhosts(tiles, codes, fix);
  if (motion === "mixed_colours" && fix && fix.add.length === fix.remove.length) {
    fix.remove.forEach((place, index) => turnInto(tiles[place], fix.add[index]));
  }
  const between = { gap: "chasm", wraps_around: "wall" }[motion];
  const second = at.find((place, index) => at[index - 1] === place - 1);
  return between && second ? [...tiles.slice(0, second), h("span", { class: between }), ...tiles.slice(second)] : tiles;
}

/** Plays an element's animations from their start, also those that have ended. */
function replay(element) {
  element.classList.add("still");
  element.getBoundingClientRect(); // makes the browser notice that they stopped
  element.classList.remove("still");
}

/** The smallest fix: what goes, what comes, and the set that it makes. */
export function fixView({ tiles, message, fix }) {
  const gone = fix.remove.map((place) => drawnTile(tiles[place].tile, "gone"));
  const mended = fix.tiles.map((code) => drawnTile(code, fix.add.includes(code) ? "come" : ""));
  function onclick({ currentTarget }) {
    replay(currentTarget.closest(".set"));
    say(`${message} ${fix.message}`, { asked: true });
  }
  return h(
    "div",
    { class: "fix" },
    button(_("Show me again"), { icon: "bulb", kind: "round", onclick }),
    h("div", {}, h("p", { class: "tiles small", "aria-hidden": "true" }, gone, gone.length > 0 && icon("next"), mended, badge("valid")), h("p", {}, fix.message)),
  );
}

/** A valid set's tiles, sliding from where they lie into their order. */
export function orderView({ tiles, order }) {
  const lying = tiles.map(({ tile }) => tile);
  const sliding = order.map((code, place) => {
    const from = lying.indexOf(code);
    lying[from] = null;
    const tile = tileView(code, { class: "tile ghost sorting" });
    tile.style.setProperty("--from", from - place);
    return tile;
  });
  return h("p", { class: "tiles small" }, sliding);
}
