// Ends a turn by itself, after a countdown, once the table is legal, changed and still.

import { button, h, setChildren } from "/static/common/js/dom.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { _ } from "/static/common/js/sentences.js";
import { choice } from "/static/common/js/settings-form.js";
import { currentGame, endTurn, isBusy, onGame, reopenTurn, slots, tryTurn } from "./seams.js";

const CHOSEN = "hands-free.1";
const SECONDS = 5; // long enough for a child to reach for the next tile

export class HandsFree {
  #box = choice(
    { type: "checkbox", checked: deviceMemory.read(CHOSEN) === true, onchange: ({ target }) => deviceMemory.write(CHOSEN, target.checked) },
    _("Hands-free: end a good turn by itself"),
  );
  #panel = h("div", { class: "live-countdown" });
  #view;
  #look;
  /** The table and game that are being tried or counted down for. */
  #trying = null;
  #timer;
  /** The table whose turn is not to be ended, because someone said so. */
  #unfinished = null;
  #lastTable = null;
  /** The verdict that ended the last turn, while that can be taken back. */
  #ended = null;

  constructor(view, look) {
    this.#view = view;
    this.#look = look;
    slots.turn.after(this.#panel);
    onGame((game, previous) => {
      if (game.turn < previous?.turn) this.#unfinished = this.#lastTable;
      if (this.#ended && game.revision > this.#ended.game.revision) this.#ended = null;
      this.#stop();
    });
  }

  get option() {
    return this.#box;
  }

  /** Call whenever the camera has news. */
  update() {
    const { reading } = this.#view;
    const game = currentGame();
    this.#lastTable = reading?.version ?? this.#lastTable;
    const on = this.#box.isConnected && this.#box.control.checked && !game.winners.length;
    const free = !isBusy() && !document.hidden && !document.querySelector("dialog[open]");
    const key = on && free && reading && reading.version !== this.#unfinished ? `${reading.version} ${game.revision}` : null;
    if (key === (this.#trying?.key ?? null)) return;
    this.#stop();
    if (key) this.#try((this.#trying = { key, reading }));
  }

  async #try(attempt) {
    // A failure is no news here: Done still works, and says what is wrong.
    const verdict = await tryTurn(attempt.reading).catch(() => null);
    if (attempt === this.#trying && verdict?.status === "valid") this.#count(SECONDS, attempt.reading.version);
  }

  #count(left, version) {
    if (!left) return this.#end(version);
    const wait = () => {
      this.#unfinished = version;
      this.#stop();
    };
    const number = h("b", { role: "timer" }, left);
    if (left < SECONDS) this.#panel.firstChild.replaceWith(number);
    else setChildren(this.#panel, number, button(_("I'm not finished"), { icon: "live-hand", kind: "big", onclick: wait }));
    this.#timer = setTimeout(() => this.#count(left - 1, version), 1000);
  }

  async #end(version) {
    const look = async () => {
      const sight = await this.#look();
      return sight?.version === version ? sight : undefined;
    };
    const verdict = await endTurn({ look });
    this.#ended = verdict?.game ? verdict : null;
    this.#stop();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#trying = null;
    const ended = this.#ended;
    // Drawn only when it differs, so that a finger on its way down still finds the button.
    if (ended && this.#panel.firstChild?.dataset.revision === String(ended.game.revision)) return;
    const reopen = { icon: "undo", kind: "big", "data-revision": ended?.game.revision, onclick: () => reopenTurn(ended) };
    setChildren(this.#panel, ended && button(_("I wasn't finished"), reopen));
  }
}
