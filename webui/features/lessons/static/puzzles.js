// @ts-check
// Puzzles, one after another, at the level that the server gives for the child's success.

import { post } from "/static/common/js/api.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { goingOut } from "/static/common/js/emblems.js";
import { facts } from "/static/common/js/facts.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { waitForNext } from "./lesson.js";
import { runTask } from "./task.js";

/** @param {number} level */
export const levelView = (level) =>
  h(
    "span",
    { class: "stars level", role: "img", "aria-label": _("Level {n}", { n: level }) },
    Array.from({ length: facts.levels }, (_item, at) => icon("puzzle", at < level ? "won" : "")),
  );

/**
 * Goes on until the child leaves.
 * @param {import("./task.js").Room} room
 * @param {number} firstLevel
 */
export async function runPuzzles(room, firstLevel) {
  const { stage, fields } = room;
  for (let level = firstLevel; ; ) {
    setChildren(stage.status, levelView(level));
    /** @type {Api.AskedPuzzle} */
    const puzzle = await post("/api/puzzles", { ...fields, level });
    if (!stage.scene.isConnected) return;
    const name = { level, seed: puzzle.seed };
    /** @type {Promise<Api.NextPuzzle | undefined> | undefined} */
    let storing;
    /** @param {import("./task.js").Outcome} outcome */
    const onSettled = (outcome) => {
      if (fields.child)
        storing = room.store("/api/puzzles/outcomes", { ...fields, ...name, ...outcome });
    };
    await runTask({ ...puzzle, path: "/api/puzzles", name, picture: goingOut, onSettled }, room);
    stage.controls.replaceChildren();
    stage.heading.focus();
    const next = await storing;
    level = next?.level ?? level;
    if (next?.message) await announce(stage, level, next.message);
  }
}

/** @type {(stage: import("./task.js").Room["stage"], level: number, message: string) => Promise<void>} */
function announce(stage, level, message) {
  chime("win");
  setChildren(stage.status, levelView(level));
  stage.card.show([icon("up"), icon("puzzle", "won")], message, { status: "valid" });
  stage.show(h("p", { class: "prize" }, levelView(level)));
  return waitForNext(stage.controls);
}
