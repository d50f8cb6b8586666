// @ts-check
// Puzzles, one after another, at the level that the server gives for the child's success.

import { post } from "/static/common/js/api.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { goingOut } from "/static/common/js/emblems.js";
import { facts } from "/static/common/js/facts.js";
import { showNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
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
    const task = { ...puzzle, path: "/api/puzzles", name, picture: goingOut };
    const outcome = await runTask(task, room);
    stage.controls.replaceChildren();
    stage.heading.focus();
    if (fields.child === undefined) continue;
    /** @type {Api.NextPuzzle | undefined} */
    const next = await post("/api/puzzles/outcomes", { child: fields.child, ...outcome }).catch(
      (/** @type {Error} */ error) => showNotice(error.message),
    );
    level = next?.level ?? level;
  }
}
