// @ts-check
// Gives a move away a tap at a time: a tile, a set, and then each step.
// No sentence names a tile, because those who cannot see the screen can still hear.

import { Board } from "../board.js";
import { button, icon, setChildren } from "../dom.js";
import { drawnTile } from "../explain.js";
import { _ } from "../sentences.js";

/**
 * @typedef {object} View
 * @property {(picture: unknown, sentence: string) => void} tell
 * @property {(scene: HTMLElement) => void} show
 * @property {HTMLElement} controls
 * @property {() => void} onDone
 */

/** @type {(hint: Api.HintedMove, board: Board) => [picture: unknown, sentence: string, act: () => void][]} */
const stagesOf = ({ tile, look_at: set, partners, steps }, board) => [
  [[icon("eye"), drawnTile(tile)], _("Look at this tile."), () => board.point([tile])],
  [
    icon("eye"),
    set === null ? _("These tiles belong together.") : _("Now look at this set."),
    () => board.point([tile, ...partners], set),
  ],
  ...steps.map(
    (step) =>
      /** @type {[unknown, string, () => void]} */ ([
        [drawnTile(step.tile), icon("next")],
        step.from ? _("Move this tile over here.") : _("Lay this tile here."),
        () => board.step(step),
      ]),
  ),
];

/** @param {() => unknown} onclick */
export const lampButton = (onclick) =>
  button(_("Tell me more"), { icon: "bulb", kind: "primary big round", onclick });

/**
 * @param {Api.HintedMove} hint
 * @param {Api.HintedMove | null} best Is offered at the end.
 * @param {{table: string, rack: string}} position
 * @param {View} view
 */
export function reveal(hint, best, position, view) {
  const board = new Board(position, { crowded: true });
  const stages = stagesOf(hint, board);
  const lamp = lampButton(next);

  function next() {
    const [[picture, sentence, act]] = stages.splice(0, 1);
    act();
    if (stages.length > 0) return view.tell(picture, sentence);
    view.tell(picture, [sentence, _("That is the move. Now do it with your own tiles!")].join(" "));
    // The second half of a double tap on the lamp lands here.
    const onclick = (/** @type {UIEvent} */ { detail }) => detail < 2 && view.onDone();
    const done = button(_("Done"), { icon: "valid", kind: "primary big round", onclick });
    setChildren(
      view.controls,
      button(_("Show me again"), {
        icon: "undo",
        kind: "round",
        onclick: () => board.play(hint.steps),
      }),
      done,
      best &&
        button(_("Best move"), {
          icon: "star",
          kind: "round",
          onclick: () => reveal(best, null, position, view),
        }),
    );
    done.focus();
  }

  view.show(board.element);
  setChildren(
    view.controls,
    button(_("I see it!"), { icon: "valid", kind: "round", onclick: view.onDone }),
    lamp,
  );
  lamp.focus();
  next();
}
