// @ts-check
// A match on the screen. The server hears of every tile that moves, so a closed tab loses nothing.

import { get, post, sleep } from "/static/common/js/api.js";
import { Board, wiggle } from "/static/common/js/board.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { drawnTile } from "/static/common/js/explain.js";
import { ICONS } from "/static/common/js/hint/whisper.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
import { hintTurn, showCounts, showCue, stepPicture } from "./cues.js";

const THINK_MS = 800;
const STEP_MS = 1300; // long enough to see where a tile came from, and to hear why

/** The tiles of `now` that `before` lacks. @type {(now: string, before: string) => string[]} */
function gained(now, before) {
  const left = before.split(" ");
  return now
    .split(" ")
    .filter((tile) => !left.includes(tile) || !left.splice(left.indexOf(tile), 1));
}

class Screen {
  #strip = h("div", { class: "counts" });
  /** One request at a time, so that the server hears of moves in their order. */
  #queue = Promise.resolve();
  /** @type {Board} */
  #board;
  #sitting;
  #match;
  #onEnd;
  #nudgeTimer = 0;
  /** The latest turn in which tiles wiggled. */
  #nudgedIn = -1;

  /**
   * @param {import("./page.js").Sitting} sitting
   * @param {Api.MatchState} match
   * @param {(ended: Api.MatchState) => void} onEnd
   */
  constructor(sitting, match, onEnd) {
    this.#sitting = sitting;
    this.#match = match;
    this.#onEnd = onEnd;
    this.#beginTurn();
  }

  /** @type {(table: string, rack: string, onMove?: () => void) => void} */
  #lay(table, rack, onMove) {
    this.#board = new Board({ table, rack }, { crowded: true, onMove });
    this.#sitting.stage.show(h("div", { class: "match" }, this.#strip, this.#board.element));
  }

  /** @param {Api.MatchState} [before] */
  #beginTurn(before) {
    const match = this.#match;
    if (match.winners.length) return this.#onEnd(match);
    showCounts(this.#strip, match);
    showCue(this.#sitting, match, before);
    this.#showControls();
    this.#lay(match.laid, match.left, () => this.#send(this.#board.tableText));
    this.#board.element.classList.toggle("untouched", match.cue === "your_turn");
    this.#nudge();
  }

  /** After a wait, or at once when the child was about to draw. */
  #nudge() {
    const { nudge, cue, turn } = this.#match;
    clearTimeout(this.#nudgeTimer);
    if (!nudge) return;
    const wait = cue === "look_again" ? 0 : nudge.seconds * 1000;
    this.#nudgeTimer = setTimeout(() => {
      this.#nudgedIn = turn;
      this.#board.element.classList.remove("untouched");
      wiggle(this.#board.element, nudge);
    }, wait);
  }

  #showControls() {
    const { cue, pile, table } = this.#match;
    const { controls, heading } = this.#sitting.stage;
    const hadFocus = controls.contains(document.activeElement);
    // The second half of a double tap must not be taken for having looked again.
    const done = (/** @type {UIEvent} */ { detail }) =>
      (detail < 2 || !this.#match.nudge) && this.#send(this.#board.tableText, true);
    const hint = () => this.#inTurn(() => this.#hint());
    const undo = () =>
      this.#inTurn(() => this.#look(table, false).then(() => this.#beginTurn(this.#match)));
    setChildren(
      controls,
      button(_("Hint"), { icon: "bulb", kind: "big round", onclick: hint }),
      cue === "your_turn" || cue === "look_again"
        ? [
            button(pile ? _("Draw") : _("Pass"), {
              icon: pile ? "draw" : "skip",
              kind: "big",
              onclick: done,
            }),
          ]
        : [
            button(_("Start again"), { icon: "undo", kind: "round", onclick: undo }),
            button(_("Done"), {
              icon: "valid",
              kind: cue === "may_end" ? "big primary beckoning" : "big",
              onclick: done,
            }),
          ],
    );
    if (hadFocus) heading.focus();
  }

  /** Queues an action, and drops it if the turn is over by then. @param {() => Promise<unknown>} action */
  #inTurn(action) {
    const { turn } = this.#match;
    this.#queue = this.#queue
      .then(() => turn === this.#match.turn && !this.#sitting.signal.aborted && action())
      .then(clearNotice, (error) => this.#recover(error));
  }

  /** @param {{code?: string, message: string}} error */
  async #recover({ code, message }) {
    if (code === "no_hints_left") {
      return this.#sitting.stage.card.show(icon("bulb"), message, { mood: "consoling" });
    }
    showNotice(message);
    if (code !== "stale_revision") return;
    // Another screen has played on.
    this.#match = await get(this.#sitting.path).catch(() => this.#match);
    if (this.#match.real_tiles) location.reload();
    else this.#beginTurn();
  }

  /** @type {(table: string, done: boolean) => Promise<void>} */
  async #look(table, done) {
    const { id, turn } = this.#match;
    this.#match = await post(`${this.#sitting.path}/looks`, {
      id,
      turn,
      table,
      done,
      nudged: this.#nudgedIn === turn,
    });
  }

  /** @type {(table: string, done?: boolean) => void} */
  #send(table, done = false) {
    this.#board.element.classList.remove("untouched");
    clearTimeout(this.#nudgeTimer);
    this.#inTurn(async () => {
      const before = this.#match;
      await this.#look(table, done);
      const match = this.#match;
      if (this.#sitting.signal.aborted) return;
      if (match.turn !== before.turn) return this.#reply(before);
      showCue(this.#sitting, match, done ? undefined : before);
      if (match.cue !== before.cue) this.#showControls();
      this.#nudge();
      const { verdict } = match;
      if (verdict && table === this.#board.tableText) this.#board.draw({ verdict });
    });
  }

  /** Plays out the computer's turn. @param {Api.MatchState} before */
  async #reply(before) {
    const { stage, signal } = this.#sitting;
    const { reply, rack, racks } = this.#match;
    const drawn = gained(rack, before.rack).filter(Boolean);
    stage.heading.focus();
    stage.controls.replaceChildren();
    if (reply) {
      stage.card.show(null, _("Let me think…"), { mood: "thinking", aloud: false });
      this.#lay(reply.table, rack);
      this.#board.point(drawn);
      await sleep(THINK_MS);
    }
    let [held, said] = [before.racks[1], ""];
    for (const step of reply?.steps ?? []) {
      if (signal.aborted) return;
      held -= Number(!step.from);
      showCounts(this.#strip, { ...this.#match, racks: [racks[0], held] });
      stage.card.show(stepPicture(step.tile, step.goal), step.message, {
        aloud: step.message !== said,
      });
      said = step.message;
      this.#board.step(step, this.#strip.firstElementChild);
      await sleep(STEP_MS);
    }
    if (signal.aborted) return;
    this.#beginTurn(before);
    this.#board.point(drawn);
  }

  async #hint() {
    const { stage, child } = this.#sitting;
    const { left: rack, laid: table } = this.#match;
    const asked = { ...hintTurn(this.#match, child), rack };
    /** @type {Api.Peek} */
    const { instead } = await post("/api/hints/peeks", asked);
    if (instead) {
      const [undo, end] = [...stage.controls.children].slice(-2);
      stage.card.show(icon(ICONS[instead.action]), instead.message);
      (instead.action === "undo" ? undo : end).classList.add("primary", "beckoning");
      return;
    }
    /** @type {{simplest: Api.HintedMove}} */
    const { simplest } = await post("/api/hints", asked);
    clearTimeout(this.#nudgeTimer);
    this.#lay(table, rack, () => this.#send(this.#board.tableText));
    this.#board.point([simplest.tile, ...simplest.partners], simplest.look_at);
    stage.card.show([icon("eye"), drawnTile(simplest.tile)], _("Look at the tiles that shine."));
  }
}

/** @type {(sitting: import("./page.js").Sitting, match: Api.MatchState) => Promise<Api.MatchState>} */
export const playOnScreen = (sitting, match) =>
  new Promise((resolve) => new Screen(sitting, match, resolve));
