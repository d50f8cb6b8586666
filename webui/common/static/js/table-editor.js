// A table that can be corrected or laid out from nothing, with its verdict following each change.

import { Corrections } from "./misreading/corrections.js";
import { reportMisreading } from "./misreading/report.js";
import { post } from "./api.js";
import { button, h, icon, setChildren } from "./dom.js";
import { clearNotice, showNotice } from "./notice.js";
import { heldBack } from "./offers.js";
import { questionAbout } from "./questions.js";
import { _ } from "./sentences.js";
import { markedSets, setView } from "./set.js";
import { boxOf, settings } from "./settings.js";
import * as dialogs from "./table-dialogs.js";
import { unjudged } from "./table-edits.js";

/** Resolves to the verdict on some sets, which keep their outlines and open questions. */
async function judgeSets(sets, fields) {
  const slim = sets.map(({ tiles, doubt }) => ({ doubt, tiles: tiles.map(({ tile, sure }) => ({ tile, sure })) }));
  const verdict = await post("/api/check", { ...fields, sets: slim });
  return { ...verdict, sets: markedSets(verdict).map((judged, index) => ({ ...judged, tiles: sets[index].tiles, doubt: sets[index].doubt })) };
}

export class TableEditor {
  element = h("div", { class: "stack editor", tabindex: -1 });
  /** The table as it stands, without verdicts. */
  sets = [];
  #picture = null;
  #advice = {};
  #corrections = new Corrections([], null);
  #history = [];
  #options;
  #judged;
  #onChange;
  #onPast;

  /**
   * `options()` gives the rules, and any other field of /api/check. With `judged: false` no set is
   * marked. `onChange(sets, verdict)` follows each change; `verdict` is null when there is none.
   * `onPast()` follows each change in `sets` or `past` at once.
   */
  constructor({ options = settings, judged = true, onChange = () => {}, onPast = () => {} } = {}) {
    this.#options = options;
    this.#judged = judged;
    this.#onChange = onChange;
    this.#onPast = onPast;
  }

  /** What Undo needs, as plain data for `load`. */
  get past() {
    return { history: this.#history, taught: this.#corrections.taught };
  }

  /** Starts from some sets, such as a reading's. With their `picture`, questions show crops. The reading's `advice` joins each verdict. */
  load(sets, picture = null, advice = {}, { history = [], taught = [] } = {}) {
    this.#advice = advice;
    this.#picture = picture;
    this.#corrections = new Corrections(history[0] ?? sets, picture, taught, this.#onPast);
    this.#history = [...history];
    this.sets = unjudged(sets);
    return this.refresh();
  }

  changeTile(index, place) {
    return this.#change(dialogs.changeTile(this.sets, index, place, this.#context));
  }

  addSet() {
    return this.#change(dialogs.addSet(this.sets, this.#context));
  }

  /** Judges and draws the table again, as after a change of rules. */
  async refresh() {
    const sets = (this.sets = [...this.sets]);
    const [corrections, { tiles }] = [this.#corrections, this.#options()];
    this.#onPast();
    this.element.setAttribute("aria-busy", "true");
    let verdict = null;
    try {
      if (this.#judged) verdict = heldBack({ ...(await judgeSets(sets, this.#options())), ...this.#advice });
      clearNotice();
    } catch (error) {
      showNotice(error.message);
    }
    // After the notice is cleared, so that what the box answers stays.
    if (sets === this.sets || corrections !== this.#corrections) corrections.follow(sets, tiles);
    if (sets !== this.sets) return; // a later change is on its way
    this.element.removeAttribute("aria-busy");
    this.#draw(verdict?.sets ?? sets);
    this.#onChange(verdict?.sets ?? sets, verdict);
  }

  get #context() {
    return { box: boxOf(this.#options()), picture: this.#picture, change: (next) => this.#change(next) };
  }

  async #change(next) {
    const sets = await next;
    if (!sets) return;
    this.#history.push(this.sets);
    this.sets = sets;
    await this.refresh();
  }

  #undo() {
    this.sets = this.#history.pop() ?? this.sets;
    this.refresh();
  }

  #report() {
    reportMisreading(this.#picture, this.sets, (seen) => this.#corrections.upright(seen));
  }

  #setView(shown, index) {
    const { sets } = this;
    const context = this.#context;
    const regroup = () => this.#change(dialogs.splitOrJoin(sets, index));
    const add = () => this.#change(dialogs.addTile(sets, index, context));
    return setView(shown, {
      tileAttributes: (place) => ({ "data-key": `tile ${index} ${place}`, onclick: () => this.changeTile(index, place) }),
      slot: h("button", { type: "button", class: "tile ghost slot", "aria-label": _("Add a tile"), "data-key": `add ${index}`, onclick: add }, icon("plus")),
      tool:
        (shown.tiles.length > 1 || sets.length > 1) &&
        button(_("Split or join"), { icon: "split", kind: "round quiet", "data-key": `regroup ${index}`, onclick: regroup }),
      below: (shown.doubt || shown.tiles.some(({ sure }) => sure === false)) && questionAbout(sets, index, context),
    });
  }

  #draw(shown) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    setChildren(
      this.element,
      shown.length > 0 && h("ul", { class: "sets", "aria-label": _("Sets") }, shown.map((set, index) => this.#setView(set, index))),
      h(
        "div",
        { class: "row centred" },
        button(_("New set"), { icon: "plus", "data-key": "new", onclick: () => this.addSet() }),
        this.#history.length > 0 && button(_("Undo"), { icon: "undo", "data-key": "undo", onclick: () => this.#undo() }),
        this.#picture && button(_("Report a misreading"), { icon: "misread", kind: "quiet", "data-key": "report", onclick: () => this.#report() }),
      ),
    );
    // Drawing replaces the focused button, and a keyboard user must not lose their place.
    if (focused) {
      const find = (selector) => this.element.querySelector(selector);
      (find(`[data-key="${focused.dataset.key}"]`) ?? find(".question button") ?? this.element).focus({ preventScroll: true });
    }
  }
}
