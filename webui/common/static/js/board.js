// A table and a rack on screen: to look at, to watch a move on, or to move tiles on.

import { h, icon, setChildren } from "./dom.js";
import { _ } from "./sentences.js";
import { markedSets, setView } from "./set.js";
import { tileView } from "./tile.js";
import { enableDragging } from "./dragging.js";
import { glide } from "./glide.js";
import { Pieces, RACK } from "./pieces.js";
import { fitTiles } from "./stage.js";

const SMALLEST_SET = 3;
const STEP_MS = 1100; // long enough to see where a tile came from

export class Board {
  element = h("div", { class: "board", tabindex: -1 });
  #start;
  #options;
  #pieces;
  #held = null;
  #timer;

  /**
   * `start` is `{table, rack}` as text. With `onMove`, tiles can be tapped or dragged: a tap picks
   * a tile up, and the next puts it down. With `oneSet` there is one place to go, so one tap does.
   * A `crowded` table keeps no empty place beside each set.
   */
  constructor(start, options = {}) {
    this.#start = start;
    this.#options = options;
    this.element.classList.toggle("crowded", Boolean(options.crowded));
    enableDragging(this.element, (id, to) => this.#move(id, to === RACK ? RACK : Number(to)));
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#held && this.#hold(null));
    this.reset();
  }

  get tableText() {
    return this.#pieces.tableText;
  }

  reset() {
    clearTimeout(this.#timer);
    this.#held = null;
    this.#pieces = new Pieces(this.#start);
    this.draw();
  }

  /** From now on the tiles are only to look at. */
  freeze() {
    this.#options = { ...this.#options, onMove: null };
  }

  /** Makes one step of a move, and leaves its tile shining. `hand` is the element of another player's rack. */
  step(step, hand) {
    if (hand && !step.from) this.#pieces.add(step.tile);
    this.draw({ pieces: [this.#pieces.apply(step).id], hand });
  }

  /** Plays a move from the start. Resolves at its end, and never if it is cut short. */
  async play(steps) {
    this.reset();
    const pause = () => new Promise((resolve) => (this.#timer = setTimeout(resolve, STEP_MS)));
    for (const step of steps) {
      await pause();
      if (!this.element.isConnected) return new Promise(() => {});
      this.step(step);
    }
    return pause();
  }

  /** Makes tiles on the rack, given by their codes, and a set shine. */
  point(codes, set = null) {
    const rack = [...this.#pieces.rack];
    const take = (code) => rack.splice(rack.findIndex(({ tile }) => tile === code), 1)[0].id;
    this.draw({ pieces: codes.map(take), set });
  }

  /** `verdict` judges the sets as they lie; `pieces` and `set` shine; the piece that was `moved` keeps the focus. */
  draw({ verdict, pieces: shining = [], set: shiningSet, moved, hand } = {}) {
    if (verdict) this.#held = null;
    const { sets, rack } = this.#pieces;
    const { onMove, oneSet } = this.#options;
    const judged = verdict ? markedSets(verdict) : [];
    const rows = sets.map((row, index) => row.length > 0 && this.#setView(row, index, judged.shift(), shining, index === shiningSet));
    const room = !this.tableText || (onMove && !oneSet);
    const focused = this.element.contains(document.activeElement) && document.activeElement.dataset;
    glide(this.element, () => {
      this.element.style.setProperty("--longest", Math.max(...sets.map((row) => row.length), SMALLEST_SET) + Number(Boolean(onMove)));
      setChildren(
        this.element,
        h("ul", { class: "sets cloth", "aria-label": _("The table") }, rows, room && this.#newSetView(oneSet ? 0 : sets.length)),
        (rack.length > 0 || this.#start.rack || onMove) &&
          h(
            "div",
            { class: "tiles centred on-rack", role: "group", "aria-label": _("Your rack"), ...this.#target(RACK) },
            rack.map((piece) => tileView(piece.tile, this.#tileAttributes(piece, shining))),
            onMove && this.#held === null && rack.length > 0 && icon("pointing", "hand"),
            this.#held !== null && this.#slot(RACK, _("Put it on the rack")),
          ),
      );
      fitTiles(this.element);
    }, hand);
    // Drawing replaces the focused button, and a keyboard user must not lose their place.
    if (focused) (this.element.querySelector(`button[data-piece="${focused.piece ?? moved}"]`) ?? this.element).focus({ preventScroll: true });
  }

  #setView(row, index, judged, shining, shines) {
    const { onMove, oneSet } = this.#options;
    const lacking = judged || !oneSet ? 0 : SMALLEST_SET - row.length;
    const view = setView(judged ?? { tiles: row }, {
      tileAttributes: (place) => this.#tileAttributes(row[place], shining),
      slot: onMove && (oneSet ? [emptyPlaces(lacking), !this.#start.rack && icon("pointing", "hand")] : this.#slot(index, _("Put it in set {n}", { n: index + 1 }))),
    });
    view.classList.toggle("shining", shines);
    view.dataset.to = index;
    view.addEventListener("click", this.#target(index).onclick);
    return view;
  }

  #newSetView(index) {
    const slot = this.#options.onMove && !this.#options.oneSet && this.#slot(index, _("Start a new set"));
    return h("li", { class: "tiles new-set", ...this.#target(index) }, slot, emptyPlaces(SMALLEST_SET - Number(Boolean(slot))));
  }

  /** The whole of a set or the rack takes a tile; the slot in it is for the eye and the keyboard. */
  #target(to) {
    return { "data-to": to, onclick: () => this.#held !== null && this.#move(this.#held, to) };
  }

  #slot(to, label) {
    const open = this.#held !== null && this.#pieces.whereIs(this.#held) !== to;
    if (!open) return to !== RACK && h("span", { class: "tile ghost slot" });
    return h("button", { type: "button", class: "tile ghost slot open", "aria-label": label }, icon("plus"));
  }

  #tileAttributes({ id }, shining) {
    const { onMove, oneSet } = this.#options;
    const looks = { "data-piece": id, "data-shining": shining.includes(id) };
    if (!onMove) return looks;
    return { ...looks, "aria-pressed": oneSet ? null : String(id === this.#held), onclick: (event) => this.#tap(event, id) };
  }

  #tap(event, id) {
    event.stopPropagation();
    const where = this.#pieces.whereIs(id);
    if (this.#options.oneSet) this.#move(id, where === RACK ? 0 : RACK);
    else if (this.#held !== null && where !== RACK && where !== this.#pieces.whereIs(this.#held)) this.#move(this.#held, where);
    else this.#hold(id === this.#held ? null : id);
  }

  #hold(id) {
    this.#held = id;
    this.draw();
  }

  #move(id, to) {
    if (this.#pieces.whereIs(id) === to) return;
    this.#pieces.move(id, to);
    this.#held = null;
    this.draw({ moved: id });
    this.#options.onMove();
  }
}

/** Wiggles the tiles on a rack inside `element`, and the set, that a nudge names. */
export function wiggle(element, { tiles, look_at: set }) {
  const rack = [...element.querySelectorAll(".on-rack [data-tile]")];
  const take = (code) => rack.splice(rack.findIndex(({ dataset }) => dataset.tile === code), 1);
  const named = [...tiles.flatMap(take), element.querySelector(`.set[data-to="${set}"]`)];
  for (const one of named.filter(Boolean)) {
    one.classList.remove("wiggling");
    one.getBoundingClientRect(); // so that it starts again
    one.classList.add("wiggling");
  }
}

const emptyPlaces = (count) => Array.from({ length: count }, () => h("span", { class: "tile ghost slot" }));
