// @ts-check
// The table as it is laid out on this screen. It outlasts a reload, and another player's draw.

import { byId } from "/static/common/js/by-id.js";
import { tabMemory } from "/static/common/js/memory.js";
import { showRefusal } from "/static/common/js/reported.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { fromText, toText } from "/static/common/js/table-edits.js";
import { change, currentGame, onGame } from "./state.js";

const KEPT = "laid-tiles.1";

const editor = new TableEditor({ options: () => currentGame().options, judged: false, onChange });
let shown = "";

/** @type {() => Api.GivenSet[]} */
export const laidSets = () => editor.sets;

function onChange() {
  const { id, table, refusal } = currentGame();
  const laid = toText(editor.sets);
  tabMemory.write(KEPT, { id, table, laid });
  // Someone is mending the move, and a second screen may have been the first to say so.
  if (refusal && laid !== shown) change("/refusal", { action: "hide" }).catch(showRefusal);
  shown = laid;
}

/** @param {string} table */
function load(table) {
  shown = table;
  editor.load(fromText(table));
}

export const resetLaidTiles = () => load(currentGame().table);

export function startLaidTiles() {
  const kept = tabMemory.read(KEPT);
  byId("editor").append(editor.element);
  onGame((game, previous) => {
    if (!previous) load(kept?.id === game.id && kept.table === game.table ? kept.laid : game.table);
    else if (game.table !== previous.table && !game.refusal) resetLaidTiles();
  });
}
