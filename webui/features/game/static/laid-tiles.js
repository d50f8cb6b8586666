// @ts-check
// The table as it is laid out on a screen. The referee keeps it, so every screen shows the same.

import { byId } from "/static/common/js/by-id.js";
import { reported } from "/static/common/js/reported.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { fromText, toText } from "/static/common/js/table-edits.js";
import { change, currentGame, onGame } from "./state.js";

const editor = new TableEditor({ options: () => currentGame().options, judged: false, onChange });
let shown = "";
/** Changes go to the referee one at a time, in their order. */
let sending = Promise.resolve();
let unsent = 0;

/** @type {(game: Api.GameState) => string} */
const lying = ({ laid, table }) => laid ?? table;

/** @type {() => Api.GivenSet[]} */
export const laidSets = () => editor.sets;

/** Resolves once the referee has been sent all that was laid here. */
export const laidTilesSent = () => sending;

function onChange() {
  const table = toText(editor.sets);
  if (table === shown) return;
  shown = table;
  unsent += 1;
  sending = sending.then(async () => {
    await reported(change)("/laid", { table });
    unsent -= 1;
  });
}

/** @param {string} table */
function load(table) {
  shown = table;
  editor.load(fromText(table));
}

export const resetLaidTiles = () => load(lying(currentGame()));

export function startLaidTiles() {
  byId("editor").append(editor.element);
  onGame((game, previous) => {
    const same = previous?.table === game.table && lying(previous) === lying(game);
    if (!same && !unsent) load(lying(game));
  });
}
