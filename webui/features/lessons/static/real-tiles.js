// @ts-check
// Answers a task with real tiles: the screen shows which to use, and the camera sees the answer.

import { Board } from "/static/common/js/board.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { unjudged } from "/static/common/js/table-edits.js";
import { badge } from "/static/common/js/tile.js";
import { judgedTable, withHole } from "./answering.js";

/**
 * A way to answer, like those in answering.js.
 * @param {import("./task.js").Task} task
 * @param {import("./task.js").Answering & {camera: import("/static/common/js/camera/tile-camera.js").TileCamera}} answering
 * @returns {import("./task.js").Way}
 */
export function byCamera(task, { look, moved, card, camera }) {
  const anyTiles = !task.table;
  const wanted =
    task.hole === undefined
      ? new Board(anyTiles ? { table: "", rack: "" } : task, { crowded: true }).element
      : h("div", { class: "board" }, withHole(task));
  const shown = h("div", { class: "shown" }, wanted);
  const misread = button(_("I laid other tiles"), {
    icon: "magnifier",
    kind: "round",
    hidden: true,
    onclick: reported(() => camera.correct()),
  });

  camera.listen(async (resting) => {
    const { mark, unclear } = await look({ sets: unjudged(resting.sets) });
    if (!shown.isConnected) return;
    camera.ring(unclear, "unsure");
    misread.hidden = !unclear.length && (mark?.right ?? true);
    if (mark) return;
    shown.replaceChildren(wanted);
    if (!unclear.length) return moved();
    const sentence = _("I cannot see these tiles well. Please move them a little.");
    const isNews = card.element.dataset.status !== "unsure";
    card.show([icon("camera"), badge("unsure")], sentence, { status: "unsure", aloud: isNews });
  });

  return {
    element: h("div", { class: "real-tiles" }, shown, camera.element),
    controls: [misread],
    instruction: anyTiles
      ? _("Use real tiles, under the camera.")
      : _("First find these tiles, and lay them under the camera."),
    show({ verdict }) {
      shown.replaceChildren(h("div", { class: "board crowded" }, judgedTable(verdict)));
    },
  };
}
