// @ts-check
// One go at a lesson: the example, the tasks and the stars.

import { post } from "/static/common/js/api.js";
import { Board } from "/static/common/js/board.js";
import { nextButton } from "/static/common/js/buttons.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { emblem, starsView, taskPicture } from "/static/common/js/emblems.js";
import { reported } from "/static/common/js/reported.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { runTask } from "./task.js";

/** @typedef {import("./task.js").Room} Room */

/** @type {(controls: HTMLElement, ...before: HTMLElement[]) => Promise<void>} */
export const waitForNext = (controls, ...before) =>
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
  const storeStars = () => room.store("/api/lessons/stars", { ...fields, lesson, slips });
  /** @type {Promise<Api.StarsEarned | undefined> | undefined} */
  let storing;
  for (const [place, asked] of tasks.entries()) {
    /** @param {import("./task.js").Outcome} outcome */
    const onSettled = ({ slipped, shown }) => {
      slips += Number(slipped || shown);
      if (place === tasks.length - 1) storing = storeStars();
    };
    dots[place].className = "now";
    stage.heading.focus();
    const task = { ...asked, path: "/api/lessons", name: asked.key, onSettled };
    await runTask({ ...task, picture: () => taskPicture(asked) }, room);
    dots[place].className = "done";
  }

  camera?.stop();
  stage.controls.replaceChildren();
  let earned = await storing;
  // A failure keeps the stars on offer, so that none are lost.
  while (!earned) {
    await waitForNext(stage.controls);
    stage.controls.replaceChildren();
    earned = await storeStars();
  }
  const { stars } = earned;
  if (!stage.scene.isConnected) return;
  chime("win");
  const praise = ngettext("You did it! You win {n} star.", "You did it! You win {n} stars.", stars);
  stage.card.show(emblem(lesson), praise, { status: "valid" });
  stage.show(h("p", { class: "prize" }, starsView(stars)));
  await waitForNext(stage.controls);
}
