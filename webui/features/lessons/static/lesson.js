// One go at a lesson: the example, the tasks and the stars.

import { post } from "/static/common/js/api.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { showNotice } from "/static/common/js/notice.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { Board } from "/static/common/js/board.js";
import { nextButton } from "/static/common/js/buttons.js";
import { emblem, starsView } from "/static/common/js/emblems.js";
import { runTask } from "./task.js";
import { openStage } from "/static/common/js/stage.js";

function showExample(example, { card, show, controls, fields }) {
  const board = new Board(example);
  async function play() {
    card.show(icon("eye"), example.message);
    await board.play(example.steps);
    const verdict = await post("/api/check", { ...fields, table: board.tableText }).catch((error) => showNotice(error.message));
    if (verdict?.status === "valid") board.draw({ verdict });
  }
  show(board.element);
  play();
  return new Promise((resolve) => {
    setChildren(controls, button(_("Show me again"), { icon: "undo", kind: "round", onclick: play }), nextButton(resolve));
  });
}

/** Resolves once the stars are stored. A failure keeps them on offer, so that none are lost. */
async function storeStars(body, controls) {
  for (;;) {
    try {
      return (await post("/api/lessons/stars", body)).stars;
    } catch (error) {
      showNotice(error.message);
      await new Promise((onclick) => setChildren(controls, nextButton(onclick)));
    }
  }
}

/**
 * Runs a lesson in `holder`, and resolves when the child has seen their stars. `fields` holds the
 * rules and the child; with a `camera`, tasks are answered with real tiles.
 */
export async function runLesson(holder, name, { fields, camera, onLeave }) {
  const { title, example, tasks } = await post("/api/lessons", { ...fields, lesson: name });
  if (holder.hidden) return new Promise(() => {}); // left while it was loading
  const dots = tasks.map(() => h("li"));
  const stage = openStage(holder, title, onLeave);
  const { card, heading, controls } = stage;
  const lesson = { ...stage, fields, camera };
  stage.status.append(h("ol", { class: "dots", "aria-hidden": "true" }, dots));

  await showExample(example, lesson);
  let slips = 0;
  for (const [place, task] of tasks.entries()) {
    dots[place].className = "now";
    heading.focus();
    if (!(await runTask(task, lesson))) slips += 1;
    dots[place].className = "done";
  }

  camera?.stop();
  controls.replaceChildren();
  const stars = await storeStars({ ...fields, lesson: name, slips }, controls);
  if (!controls.isConnected) return new Promise(() => {});
  chime("win");
  card.show(emblem(name), ngettext("You did it! You win {n} star.", "You did it! You win {n} stars.", stars), { status: "valid" });
  stage.show(h("p", { class: "prize" }, starsView(stars)));
  return new Promise((resolve) => {
    setChildren(controls, nextButton(resolve));
    controls.firstChild.focus();
  });
}
