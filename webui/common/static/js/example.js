// @ts-check
// The rule sheet's example game, played out and spoken. It needs board.css, emblems.css and stage.css.

import { get, sleep } from "./api.js";
import { Board } from "./board.js";
import { button, h, icon, setChildren } from "./dom.js";
import { drawing, goingOut } from "./emblems.js";
import { animalName, avatar, backs } from "./players.js";
import { reported } from "./reported.js";
import { _, ngettext } from "./sentences.js";
import { chime } from "./sounds.js";
import { openStageDialog } from "./stage.js";
import { blanks } from "./tile.js";

const STEP_MS = 1300;
const LETTER_MS = 95; // a slow voice has finished by then
const REST_MS = 2000;

/** @param {string} sentence */
const heard = (sentence) => sleep(sentence.length * LETTER_MS + REST_MS);

/** @type {(stage: ReturnType<typeof openStageDialog>, game: Api.ExampleGame) => Promise<void>} */
async function play(stage, game) {
  const seats = game.pictures.map(() => h("div", { role: "img" }));
  const row = h(
    "div",
    { class: "example-seats", role: "group", "aria-label": _("Players") },
    seats,
  );
  /** @type {(seat: number, tiles: number) => void} */
  function hold(seat, tiles) {
    const picture = game.pictures[seat];
    seats[seat].setAttribute(
      "aria-label",
      `${animalName(picture)}: ${ngettext("{n} tile", "{n} tiles", tiles)}`,
    );
    setChildren(seats[seat], avatar({ picture }), h("b", {}, tiles), backs(tiles));
  }
  /** @type {(table: string, racks: readonly number[], current?: number) => Board} */
  function lay(table, racks, current) {
    const board = new Board({ table, rack: "" }, { crowded: true });
    for (const [seat, tiles] of racks.entries()) {
      hold(seat, tiles);
      seats[seat].setAttribute("aria-current", String(seat === current));
    }
    stage.show(h("div", { class: "example" }, row, board.element));
    return board;
  }
  const dots = game.turns.map(() => h("li"));
  setChildren(stage.status, h("ol", { class: "dots", "aria-hidden": "true" }, dots));
  stage.controls.replaceChildren();
  stage.heading.focus();

  lay("", game.turns[0].racks);
  stage.card.show(goingOut(), game.beginning);
  await heard(game.beginning);
  for (const [place, { seat, message, table, racks, steps }] of game.turns.entries()) {
    if (!row.isConnected) return;
    const [board, spoken] = [lay(table, racks, seat), heard(message)];
    const face = avatar({ picture: game.pictures[seat] });
    const laying = [
      icon("next"),
      h("span", { class: "on-table" }, blanks(Math.min(steps.length, 3))),
    ];
    dots[place].className = "now";
    stage.card.show([face, steps.length > 0 ? laying : drawing()], message);
    await sleep(STEP_MS);
    if (steps.length === 0) hold(seat, racks[seat] + 1);
    for (const [laid, step] of steps.entries()) {
      board.step(step, seats[seat]);
      hold(seat, racks[seat] - laid - 1);
      await sleep(STEP_MS);
    }
    await spoken;
    dots[place].className = "done";
  }
  if (!row.isConnected) return;
  const { seat: winner } = game.turns[game.turns.length - 1];
  const done = button(_("Done"), { icon: "valid", kind: "primary big", onclick: stage.close });
  const again = button(_("Show me again"), {
    icon: "undo",
    kind: "round",
    onclick: () => play(stage, game),
  });
  chime("win");
  seats[winner].append(icon("cup", "won"));
  stage.card.show([avatar({ picture: game.pictures[winner] }), icon("cup", "won")], game.ending, {
    status: "valid",
  });
  setChildren(stage.controls, again, done);
  done.focus();
}

const watchExample = reported(async () => {
  const game = await get("/api/example");
  if (document.querySelector("dialog[open]")) return; // a double tap
  const stage = openStageDialog(_("Watch a game"));
  stage.closed.then(() => window.speechSynthesis?.cancel());
  await play(stage, game);
});

export const exampleButton = (kind = "") =>
  button(_("Watch a game"), { icon: "watch", kind, onclick: () => watchExample() });
