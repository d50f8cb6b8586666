// Gives a move away a tap at a time: that there is one, a tile, a set, and then each step.
// No sentence names a tile, because those who look away can still hear.

import { button, icon, setChildren } from "../dom.js";
import { drawnTile } from "../explain.js";
import { _ } from "../sentences.js";
import { badge } from "../tile.js";
import { Board } from "../board.js";

/** Each stage is `[picture, sentence, what to do to the board]`. */
function stagesOf({ tile, look_at: set, partners, steps }, board, opening) {
  const where =
    set === null
      ? [icon("eye"), _("These tiles belong together."), () => board.point([tile, ...partners])]
      : [icon("eye"), _("Now look at this set."), () => board.point([tile], set)];
  const moves = steps.map((step) => [
    [drawnTile(step.tile), icon("next")],
    step.from ? _("Move this tile over here.") : _("Lay this tile here."),
    () => board.step(step),
  ]);
  return [
    [badge("valid"), opening, () => {}],
    [[icon("eye"), drawnTile(tile)], _("Look at this tile."), () => board.point([tile])],
    where,
    ...moves,
  ];
}

/** `hints` is the route's answer, `position` is `{table, rack}`, and `view` the dialog's parts. */
export function reveal(hints, position, view, hint = hints.simplest) {
  const { card, stage, controls, close } = view;
  const board = new Board(position);
  const isBest = hint === hints.best;
  const stages = stagesOf(hint, board, isBest ? _("You can play even more tiles!") : _("You can play! Can you find it?"));
  const more = button(_("Tell me more"), { icon: "bulb", kind: "primary big", onclick: next });
  let shown = 0;

  function next() {
    const [picture, sentence, act] = stages[shown++];
    const last = shown === stages.length;
    act();
    const then = last ? _("That is the move. Now do it with your own tiles!") : "";
    card.show(picture, `${sentence} ${then}`.trim(), { more: shown === 1 ? _("Tap the lamp for more help.") : "" });
    board.element.querySelector(".shining, [data-shining]")?.scrollIntoView({ block: "nearest" });
    if (last) offerEnd();
  }

  function offerEnd() {
    const done = button(_("Done"), { icon: "valid", kind: "primary big", onclick: ({ detail }) => detail < 2 && close() });
    setChildren(
      controls,
      button(_("Show me again"), { icon: "undo", kind: "round", onclick: () => board.play(hint.steps) }),
      done,
      hints.best && !isBest && button(_("Best move"), { icon: "star", onclick: () => reveal(hints, position, view, hints.best) }),
    );
    done.focus({ preventScroll: true });
  }

  setChildren(stage, board.element);
  setChildren(controls, button(_("I see it!"), { icon: "valid", kind: "round", onclick: () => close() }), more);
  more.focus({ preventScroll: true });
  next();
}
