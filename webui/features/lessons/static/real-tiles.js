// Answers a task with real tiles: the screen shows which to use, and the camera looks when asked.

import { readPhoto } from "/static/common/js/api.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { showNotice } from "/static/common/js/notice.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { toText } from "/static/common/js/table-edits.js";
import { badge } from "/static/common/js/tile.js";
import { corrected, withoutDoubts } from "/static/common/js/doubts.js";
import { Camera } from "/static/common/js/camera/camera.js";
import { Frames } from "/static/common/js/camera/frames.js";
import { judgedTable, withHole } from "./answering.js";
import { Board } from "/static/common/js/board.js";

/** The camera for one lesson. Its picture goes nowhere until the child asks. */
export class LessonCamera {
  #trouble = h("p", { class: "soft", role: "status" });
  #camera = new Camera(() => this.#show());
  #frames = new Frames(this.#camera.video);
  #other = button(_("Another camera"), { icon: "camera", hidden: true, onclick: () => this.#camera.next() });
  #element = h("div", { class: "stack" }, this.#camera.video, this.#trouble, this.#other);

  /** Starts the camera if need be, and gives its view. */
  view() {
    if (!this.#camera.wanted && !this.#camera.trouble) this.#camera.start();
    // A video pauses when it is taken out of the page, and the next task puts it back.
    requestAnimationFrame(() => this.#camera.video.play().catch(() => {}));
    return this.#element;
  }

  /** Resolves to what it sees now; where there is no live picture, to a photo or to undefined. */
  snap() {
    return this.#camera.running ? this.#frames.take(null, true) : takePhoto();
  }

  stop() {
    this.#camera.stop();
  }

  #show() {
    const { trouble, choices, video } = this.#camera;
    this.#trouble.textContent = trouble ?? "";
    video.hidden = Boolean(trouble);
    this.#other.hidden = choices.length < 2;
  }
}

/** Spare tiles lie about while a child builds one set, and are no part of the answer. */
function withoutSpares(sets, { kind }) {
  const rows = sets.filter(({ tiles }) => tiles.length > 1);
  return kind === "play" || !rows.length ? sets : rows;
}

/** A way to answer, like those in answering.js. */
export function byCamera(task, { submit, card, camera, fields }) {
  const anyTiles = !task.table;
  const wanted = task.key.kind === "missing" ? h("div", { class: "board" }, withHole(task)) : new Board(anyTiles ? { table: "", rack: "" } : task).element;
  const seen = h("div", { class: "board seen", hidden: true });
  const done = button(_("Done"), { icon: "camera", kind: "primary big", onclick: look });
  let sight;

  async function answerWith(next) {
    if (!next) return;
    sight = next;
    await submit({ table: toText(sight.sets) });
  }

  async function read(photo) {
    const { sets, preview, message, advice_messages: advice } = await readPhoto(photo, fields);
    if (!done.isConnected) return undefined;
    if (sets.length) return withoutDoubts({ sets: withoutSpares(sets, task.key), preview, advice }, fields);
    chime("unsure");
    card.show([icon("camera"), badge("unsure")], [message, ...advice].join(" "), { status: "unsure" });
    return undefined;
  }

  async function look() {
    if (done.hasAttribute("aria-busy")) return;
    done.setAttribute("aria-busy", "true");
    try {
      const photo = await camera.snap();
      if (photo) await answerWith(await read(photo));
    } catch (error) {
      showNotice(error.message);
    }
    done.removeAttribute("aria-busy");
  }

  return {
    element: h("div", { class: "real-tiles" }, seen, wanted, camera.view()),
    controls: [done],
    instruction: anyTiles
      ? _("Use real tiles, under the camera. Then tap the yellow button.")
      : _("First find these tiles, and lay them under the camera. When you are ready, tap the yellow button."),
    show({ verdict, right }) {
      const misread = button(_("I laid other tiles"), { icon: "magnifier", kind: "quiet", onclick: async () => answerWith(await corrected(sight, fields)) });
      setChildren(seen, judgedTable(verdict), !right && misread);
      seen.hidden = false;
      wanted.hidden = right || anyTiles;
    },
  };
}
