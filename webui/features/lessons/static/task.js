// One task, from its question to the moment that the child goes on.

import { post } from "/static/common/js/api.js";
import { button, icon, setChildren } from "/static/common/js/dom.js";
import { turnView } from "/static/common/js/explain-turn.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { fitTiles } from "/static/common/js/stage.js";
import { badge } from "/static/common/js/tile.js";
import { byChoice, byMoving, byThumb } from "./answering.js";
import { Board } from "/static/common/js/board.js";
import { nextButton } from "/static/common/js/buttons.js";
import { taskPicture } from "/static/common/js/emblems.js";
import { byCamera } from "./real-tiles.js";

const TRIES_BEFORE_HELP = 2;

function wayToAnswer({ key: { kind } }, camera) {
  if (kind === "is_set") return byThumb;
  if (camera) return byCamera;
  return kind === "missing" ? byChoice : byMoving;
}

/** Resolves to whether the first try was right. `lesson` is a stage with `fields` and a `camera`. */
export function runTask(task, { card, show, controls, fields, camera }) {
  return new Promise((resolve) => {
    let tries = 0;
    let pressed = 0;
    let busy = false;
    const way = wayToAnswer(task, camera)(task, { submit, moved, card, camera, fields });
    const ask = (aloud) => card.show(taskPicture(task.key), task.message, { more: way.instruction, aloud });

    function moved() {
      way.element.classList.remove("untouched");
      if (card.element.dataset.status !== "asking") ask(false);
    }

    function offerNext(firstTime) {
      busy = true;
      setChildren(controls, nextButton(() => resolve(firstTime)));
      controls.firstChild.focus();
    }

    function showHow() {
      const board = new Board(task);
      show(board.element);
      card.show(icon("eye"), _("Watch! This is one way."));
      offerNext(false);
      board.play(task.steps);
    }

    async function submit(answer) {
      if (busy) return;
      busy = true;
      let mark;
      try {
        mark = await post("/api/lessons/answers", { ...fields, ...task.key, ...answer, first_try: tries === 0 });
      } catch (error) {
        return showNotice(error.message);
      } finally {
        busy = false;
      }
      if (!way.element.isConnected) return;
      if (mark.not_stored) showNotice(mark.not_stored);
      else clearNotice();
      respond(mark, answer);
    }

    function respond(mark, answer) {
      const { right, miss, verdict } = mark;
      // Pressing the button too soon, or stopping half way, is no mistake about the rules.
      const early = ["nothing_laid", "tiles_left"].includes(miss) || verdict.reason === "nothing_played";
      const status = right ? "valid" : early ? "unsure" : "invalid";
      way.show(mark, answer);
      fitTiles(way.element);
      chime(status);
      if (!right && task.key.kind === "is_set") {
        // A red card would contradict the green tick on a good set, so the right thumb stands alone.
        card.show(icon("thumb", answer.yes ? "no" : "yes"), mark.message, { mood: "consoling" });
        return offerNext(false);
      }
      const picture = right ? icon("star", "won") : miss === "breaks_a_rule" ? [badge(status), turnView(verdict)] : taskPicture(task.key);
      const fix = verdict.sets.find((set) => set.fix)?.fix;
      card.show(picture, mark.message, { status, more: fix?.message });
      if (right) return offerNext(tries === 0);
      if (!early) tries += 1;
      if (++pressed === TRIES_BEFORE_HELP && task.steps) controls.append(button(_("Show me"), { icon: "eye", kind: "big round", onclick: showHow }));
    }

    way.element.classList.add("untouched");
    show(way.element);
    setChildren(controls, way.controls);
    ask(true);
  });
}
