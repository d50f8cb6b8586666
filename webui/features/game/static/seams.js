// What the live camera and the hint button use of the game's page.

export { setArea } from "./changes.js";
export { sightIn } from "./own-sources.js";
export { isPaused, onPause, pause } from "./pauses.js";
export { addTableSource, chooseSource } from "./sources.js";
export { currentGame, onGame } from "./state.js";
export { endTurn, isBusy, reopenTurn, tryTurn } from "./turn.js";

export const slots = { tools: document.getElementById("tools"), turn: document.getElementById("controls") };
