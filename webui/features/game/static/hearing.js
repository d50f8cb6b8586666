// Rules out a misreading before anyone is blamed.

import { askAboutDoubt, isUnsure, withoutDoubts } from "/static/common/js/doubts.js";
import { h } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import * as edits from "/static/common/js/table-edits.js";
import { tileName } from "/static/common/js/tile.js";
import { outlinesOf, sideView } from "/static/common/js/evidence.js";
import { ask, holdButton, yesOrNo } from "/static/common/js/asking.js";

/** A box cannot hold these, so the camera is likelier wrong than the child. */
const CONTRADICTIONS = ["too_many_copies", "not_in_box"];

/** Where some sets of one picture would be in another, if the camera has not moved. */
function samePlace(before, indices, { preview }) {
  if (!before.preview) return [];
  const [sx, sy] = [preview.width / before.preview.width, preview.height / before.preview.height];
  return outlinesOf(indices.map((index) => before.sets[index])).map((outline) => outline.map(([x, y]) => [x * sx, y * sy]));
}

const codeAt = ({ sets }, [set, place]) => sets[set].tiles[place].tile;

/** The sets, had they been read as unchanged at the suspect's spot. */
function asBefore(suspect, before, { sets }) {
  if (suspect.instead) return edits.setTile(sets, ...suspect.instead, codeAt(before, suspect.tile));
  if (suspect.tile) return edits.addTile(sets, suspect.after[0], codeAt(before, suspect.tile));
  const seen = suspect.after.flatMap((index) => sets[index].tiles);
  const take = ({ tile }) => {
    const place = seen.findIndex((one) => one.tile === tile);
    return place < 0 ? { tile } : seen.splice(place, 1)[0];
  };
  const restored = suspect.before.map((index) => ({ tiles: before.sets[index].tiles.map(take) }));
  return [...sets.filter((_set, index) => !suspect.after.includes(index)), ...restored];
}

/** Resolves to "same", "changed", "earlier" (the first picture was misread) or undefined. */
function askAboutSpot(suspect, before, sight, { taken_from: taken = [] }, mayAmend) {
  const question = suspect.tile
    ? _("Is this tile still there: {tile}?", { tile: tileName(codeAt(before, suspect.tile)) })
    : _("Do these tiles still lie as before?");
  return ask(question, (close) => [
    h(
      "div",
      { class: "sides" },
      sideView(_("Before"), before, { asked: suspect.tile ? [suspect.tile] : taken }, { only: suspect.before }),
      sideView(_("Now"), sight, { asked: suspect.instead && [suspect.instead] }, { only: suspect.after, around: samePlace(before, suspect.before, sight) }),
    ),
    yesOrNo((yes) => close(yes ? "same" : "changed")),
    mayAmend && suspect.instead && holdButton(_("You read it wrong before"), () => close("earlier"), { kind: "quiet" }),
  ]);
}

const doubting = (sets, places) =>
  sets.map((set, index) => ({
    ...set,
    tiles: set.tiles.map((tile, place) => (places.some(([s, p]) => s === index && p === place) ? { ...tile, sure: false } : tile)),
  }));

/**
 * Has `judge(sight)` judge a turn, asking until the verdict can be trusted. Resolves to
 * `{verdict, sight}`, or to undefined if a question is left open. `amend(table)`, if given, corrects
 * the table before the turn.
 */
export async function hear(first, { judge, options, amend }) {
  const asked = new Set();
  const isNew = (key) => !asked.has(key) && asked.add(key);

  /** The sight to judge next: the same one when nothing is left to ask. */
  async function lookAgain(sight, verdict) {
    if (sight.sets.some(isUnsure)) return askAboutDoubt(sight, options);
    if (!sight.preview) return sight;
    const { before, suspects = [] } = verdict;
    if (!sight.sets.length && suspects.length > 1) throw new Error([_("I see no tiles."), ...(sight.advice ?? [])].join(" "));
    for (const suspect of suspects) {
      if (!isNew(JSON.stringify([suspect.before, suspect.tile]))) continue;
      const answer = await askAboutSpot(suspect, before, sight, verdict, Boolean(amend));
      if (!answer) return undefined;
      if (answer === "same") return { ...sight, sets: asBefore(suspect, before, sight) };
      if (answer === "earlier") {
        await amend(edits.toText(edits.setTile(before.sets, ...suspect.tile, codeAt(sight, suspect.instead))));
        return { ...sight };
      }
    }
    const impossible = CONTRADICTIONS.includes(verdict.reason) && isNew("contradiction");
    return impossible ? withoutDoubts({ ...sight, sets: doubting(sight.sets, verdict.at) }, options) : sight;
  }

  for (let next = first; next; ) {
    const verdict = await judge(next);
    const sight = { ...next, sets: edits.unjudged(verdict.sets), ignore: verdict.ignored };
    next = verdict.status === "valid" ? sight : await lookAgain(sight, verdict);
    if (next !== sight) continue;
    sight.onHeard?.(sight.sets);
    return { verdict, sight };
  }
  return undefined;
}
