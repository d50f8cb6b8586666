// The ways to answer a task on screen. Each takes the task and `{submit(answer), moved()}`, and
// returns `{element, controls, instruction, show(mark)}`.

import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { markedSets, setView } from "/static/common/js/set.js";
import { fromText } from "/static/common/js/table-edits.js";
import { tileView } from "/static/common/js/tile.js";
import { Board } from "/static/common/js/board.js";
import { questionTile } from "/static/common/js/emblems.js";

const cloth = (...views) => h("ul", { class: "sets cloth", "aria-label": _("The table") }, views);

/** A verdict's sets, on a table of their own. */
export const judgedTable = (verdict, optionsFor = () => ({})) =>
  cloth(markedSets(verdict).map((set, index) => setView(set, optionsFor(index))));

export function byThumb(task, { submit }) {
  const element = h("div", { class: "board" }, cloth(fromText(task.table).map((set) => setView(set))));
  const thumb = (label, yes) => button(label, { icon: "thumb", kind: `big round ${yes ? "yes" : "no"}`, onclick: () => submit({ yes }) });
  return {
    element,
    controls: [thumb(_("Yes"), true), thumb(_("No"), false)],
    show: ({ verdict }) => setChildren(element, judgedTable(verdict)),
  };
}

/** The set of a "missing" task, with a question mark where the tile belongs. */
export function withHole({ key, table, hole }) {
  const view = setView(fromText(table)[0]);
  const row = view.querySelector(".tiles");
  if (key.lesson === "joker") row.children[hole].toggleAttribute("data-shining");
  else row.insertBefore(questionTile(), row.children[hole]);
  return cloth(view);
}

export function byChoice(task, { submit }) {
  let table = withHole(task);
  const choices = task.rack.split(" ").map((tile) => tileView(tile, { onclick: () => submit({ tile }) }));
  const rack = h("div", { class: "tiles centred on-rack", role: "group", "aria-label": _("Your rack") }, choices, icon("pointing", "hand"));
  return {
    element: h("div", { class: "board" }, table, rack),
    instruction: _("Tap it."),
    show({ verdict, right }) {
      table.replaceWith((table = judgedTable(verdict)));
      rack.hidden = right;
    },
  };
}

export function byMoving(task, { submit, moved }) {
  const oneSet = Boolean(task.key) && task.key.kind !== "play" && task.key.lesson !== "opening";
  const done = button(_("Done"), { icon: "valid", kind: "big", onclick: () => submit({ table: board.tableText }) });
  const changed = (isNew) => {
    for (const look of ["primary", "beckoning"]) done.classList.toggle(look, !isNew);
    moved();
  };
  const board = new Board(task, { oneSet, crowded: !task.key, onMove: () => changed(false) });
  function startAgain() {
    board.reset();
    changed(true);
  }
  return {
    element: board.element,
    controls: [button(_("Start again"), { icon: "undo", kind: "round", onclick: startAgain }), done],
    instruction: oneSet
      ? _("Tap tiles to move them. Then tap the yellow button.")
      : _("Tap a tile, and then where it should go. At the end, tap the yellow button."),
    show({ verdict, right }, { table }) {
      if (table !== board.tableText) return; // the child moved on while it was being marked
      done.classList.remove("beckoning");
      if (right) board.freeze();
      board.draw({ verdict });
    },
  };
}
