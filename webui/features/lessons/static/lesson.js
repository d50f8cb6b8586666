// @ts-check
// One go at a lesson: the example, the tasks and the stars.

import { post } from "/static/common/js/api.js";
import { Board } from "/static/common/js/board.js";
import { nextButton } from "/static/common/js/buttons.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { emblem, starsView, taskPicture } from "/static/common/js/emblems.js";
import { showNotice } from "/static/common/js/notice.js";
import { reported } from "/static/common/js/reported.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { runTask } from "./task.js";

/** @typedef {import("./task.js").Room} Room */

/** @type {(controls: HTMLElement, ...before: HTMLElement[]) => Promise<void>} */
const waitForNext = (controls, ...before) =>
  new Promise((resolve) => {
    const next = nextButton(resolve);
    setChildren(controls, before, next);
    if (!before.length) next.focus();
  });

/** @type {(example: Api.WorkedExample, room: Room) => Promise<void>} */
function showExample(example, { stage, fields }) {
  const board = new Board(example);
  const play = reported(async () => {
    stage.card.show(icon("eye"), example.message);
    await board.play(example.steps);
    const verdict = await post("/api/check", { ...fields, table: board.tableText });
    if (verdict.status === "valid") board.draw({ verdict });
  });
  stage.show(board.element);
  play();
  const again = button(_("Show me again"), { icon: "undo", kind: "round", onclick: play });
  return waitForNext(stage.controls, again);
}

/**
 * Resolves once the stars are stored. A failure keeps them on offer, so that none are lost.
 * @type {(body: Api.StarsRequest, controls: HTMLElement) => Promise<number>}
 */
async function storeStars(body, controls) {
  for (;;) {
    controls.replaceChildren();
    const earned = await post("/api/lessons/stars", body).catch((/** @type {Error} */ error) =>
      showNotice(error.message),
    );
    if (earned) return earned.stars;
    await waitForNext(controls);
  }
}

/**
 * Resolves when the child has seen their stars, or has left.
 * @param {Room} room
 * @param {Api.Lesson} lesson
 */
export async function runLesson(room, lesson) {
  const { stage, fields, camera } = room;
  /** @type {Api.LessonPlan} */
  const { example, tasks } = await post("/api/lessons", { ...fields, lesson });
  if (!stage.scene.isConnected) return;
  const dots = tasks.map(() => h("li"));
  stage.status.append(h("ol", { class: "dots", "aria-hidden": "true" }, dots));

  await showExample(example, room);
  let slips = 0;
  for (const [place, asked] of tasks.entries()) {
    dots[place].className = "now";
    stage.heading.focus();
    const task = { ...asked, path: "/api/lessons", name: asked.key };
    const { slipped, shown } = await runTask({ ...task, picture: () => taskPicture(asked) }, room);
    slips += Number(slipped || shown);
    dots[place].className = "done";
  }

  camera?.stop();
  const stars = await storeStars({ ...fields, lesson, slips }, stage.controls);
  if (!stage.scene.isConnected) return;
  chime("win");
  const praise = ngettext("You did it! You win {n} star.", "You did it! You win {n} stars.", stars);
  stage.card.show(emblem(lesson), praise, { status: "valid" });
  stage.show(h("p", { class: "prize" }, starsView(stars)));
  await waitForNext(stage.controls);
}
