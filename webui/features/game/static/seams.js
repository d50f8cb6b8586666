// What other features may use of the game page. docs/web.md describes each.

export { setArea } from "./changes.js";
export { sightIn } from "./own-sources.js";
export { isPaused, onPause, pause } from "./pauses.js";
export { addTableSource, chooseSource } from "./sources.js";
export { currentGame, onGame } from "./state.js";
export { endTurn, isBusy, reopenTurn, tryTurn } from "./turn.js";

export const slots = { tools: document.getElementById("tools"), turn: document.getElementById("controls") };
