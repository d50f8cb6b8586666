// @ts-check
// One task or puzzle, from its question to the moment that the child goes on.

import { post } from "/static/common/js/api.js";
import { Board } from "/static/common/js/board.js";
import { nextButton } from "/static/common/js/buttons.js";
import { button, icon, setChildren } from "/static/common/js/dom.js";
import { turnView } from "/static/common/js/explain-turn.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { fitTiles } from "/static/common/js/stage.js";
import { badge } from "/static/common/js/tile.js";
import { byChoice, byMoving, byThumb } from "./answering.js";
import { byCamera } from "./real-tiles.js";

const TRIES_BEFORE_HELP = 2;

/**
 * `path` leads to its routes, which know it by `name`. A puzzle has no `key`.
 * `onSettled` hears of the outcome at once, because a child may leave without tapping Next.
 * @typedef {Omit<Api.AskedTask, "key"> & {key?: Api.TaskName, path: string, name: object, picture: () => unknown, onSettled: (outcome: Outcome) => void}} Task
 * @typedef {{yes?: boolean, tile?: string, table?: string}} Answer
 * @typedef {{slipped: boolean, shown: boolean}} Outcome
 *
 * @typedef {object} Room Where tasks are done, and by whom.
 * @property {import("/static/common/js/stage.js").Stage} stage
 * @property {Api.Options & {child?: number}} fields
 * @property {import("/static/common/js/camera/tile-camera.js").TileCamera | null} camera
 * @property {(path: string, body: object) => Promise<any>} store Resolves to undefined if it fails.
 *
 * @typedef {object} Answering What a way to answer may call.
 * @property {(answer: Answer) => Promise<void>} submit
 * @property {(resting: {sets: unknown}) => Promise<Api.Glance>} look
 * @property {() => void} moved
 * @property {Room["stage"]["card"]} card
 *
 * @typedef {object} Way
 * @property {HTMLElement} element
 * @property {HTMLElement[]} [controls]
 * @property {string} [instruction]
 * @property {(mark: Api.Marked, answer: Answer) => void} show
 */

/** @type {(task: Task, answering: Answering, camera: Room["camera"]) => Way} */
function wayToAnswer(task, answering, camera) {
  if (task.key?.kind === "is_set") return byThumb(task, answering);
  if (camera) return byCamera(task, { ...answering, camera });
  return (task.key?.kind === "missing" ? byChoice : byMoving)(task, answering);
}

/**
 * @param {Task} task
 * @param {Room} room
 * @returns {Promise<void>}
 */
export function runTask(task, { stage, fields, camera }) {
  const { card, controls } = stage;
  return new Promise((resolve) => {
    const outcome = { slipped: false, shown: false };
    let pressed = 0;
    let busy = false;
    const help = button(_("Show me"), { icon: "eye", kind: "big round", onclick: showHow });
    const way = wayToAnswer(task, { submit, look, moved, card }, camera);

    /** @type {(aloud: boolean) => void} */
    function ask(aloud) {
      const { message, picture } = task;
      // On screen a hand shows what to do. Which real tiles to lay needs words.
      if (camera) card.show(picture(), [message, way.instruction].join(" "), { aloud });
      else card.show(picture(), message, { more: way.instruction, aloud });
    }

    /** @type {(route: string, answer: object) => Promise<any>} */
    const send = (route, answer) =>
      post(task.path + route, { ...fields, ...task.name, ...answer, first_try: !outcome.slipped });

    function moved() {
      way.element.classList.remove("untouched");
      if (card.element.dataset.status !== "asking") ask(false);
      fitTiles(way.element);
    }

    function offerNext() {
      busy = true;
      camera?.listen(null);
      const next = nextButton(() => resolve());
      task.onSettled(outcome);
      setChildren(controls, next);
      next.focus();
    }

    function showHow() {
      const board = new Board(task, { crowded: !task.key });
      outcome.shown = true;
      stage.show(board.element);
      card.show(icon("eye"), _("Watch! This is one way."));
      offerNext();
      board.play(task.steps);
    }

    /** @type {Answering["submit"]} */
    async function submit(answer) {
      if (busy) return;
      busy = true;
      /** @type {Api.Marked | undefined} */
      const mark = await send("/answers", answer).catch((error) => showNotice(error.message));
      busy = false;
      if (mark) respond(mark, answer);
    }

    /** @type {Answering["look"]} */
    async function look(resting) {
      /** @type {Api.Glance} */
      const glance = await send("/looks", resting);
      if (glance.mark) respond(glance.mark, {});
      return glance;
    }

    /** @type {(mark: Api.Marked, answer: Answer) => void} */
    function respond(mark, answer) {
      if (!way.element.isConnected) return;
      if (mark.not_stored) showNotice(mark.not_stored);
      else clearNotice();
      const { right, miss, verdict, message } = mark;
      // Pressing the button too soon, or stopping half way, is no mistake about the rules.
      const early =
        miss === "nothing_laid" || miss === "tiles_left" || verdict.reason === "nothing_played";
      const status = right ? "valid" : early ? "unsure" : "invalid";
      outcome.slipped ||= status === "invalid";
      way.show(mark, answer);
      chime(status);
      if (right) {
        card.show(icon("star", "won"), message, { status });
      } else if (answer.yes === undefined) {
        const scene = miss === "breaks_a_rule" && [badge(status), turnView(verdict)];
        const more = verdict.sets.find((set) => set.fix)?.fix?.message;
        card.show(scene || task.picture(), message, { status, more });
      } else {
        // A red card would contradict the green tick on a good set.
        card.show(icon("thumb", answer.yes ? "no" : "yes"), message, { mood: "consoling" });
      }
      // After a wrong thumb, there is only one answer left.
      if (right || answer.yes !== undefined) offerNext();
      else if (++pressed === TRIES_BEFORE_HELP && task.steps) controls.append(help);
      fitTiles(way.element);
    }

    way.element.classList.add("untouched");
    // With real tiles no try is ever pressed for, and a puzzle may offer nothing to try.
    const helpsAtOnce = (camera || !task.key) && task.steps;
    setChildren(controls, way.controls, helpsAtOnce && help);
    ask(true);
    stage.show(way.element);
  });
}
