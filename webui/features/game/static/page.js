// The page of one game.

import { acceptDroppedPhotos } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { say } from "/static/common/js/speech.js";
import { showAdultMenu } from "./adult.js";
import { heading, makeSeats, showBoard } from "./board.js";
import { isWon, showEnding } from "./ending.js";
import { showHistory } from "./history.js";
import { ownSources, sightIn } from "./own-sources.js";
import { holdButton } from "/static/common/js/asking.js";
import { clearRefusal, putBack } from "./refusal.js";
import { addTableSource } from "./sources.js";
import { currentGame, follow, onGame } from "./state.js";
import { claimOut, endTurn, endTurnOf } from "./turn.js";

// A turn is judged faster than a finger taps twice, and the second tap would end the next one.
const REST_MS = 700;

const byId = (id) => document.getElementById(id);
let resting = null;

function rest() {
  const mark = (on) => {
    for (const element of document.querySelectorAll("#done, #draw, .seat")) element.setAttribute("aria-disabled", on);
    byId("ending").inert = on;
  };
  clearTimeout(resting);
  mark(true);
  resting = setTimeout(() => {
    resting = null;
    mark(false);
  }, REST_MS);
}

const tap = (action) => (event) => resting || event.detail > 1 || action(event);
const done = tap(() => endTurn());

function tellBack(game, previous) {
  const happened = (game.last?.number ?? 0) > (previous.last?.number ?? 0);
  if (!happened && heading(game) === heading(previous)) return;
  if (isWon(game)) chime("win");
  else if (happened && game.last.kind === "played") chime("valid");
  const told = happened ? [game.last.message, ...game.last.tactics.map(({ message }) => `${message}.`)] : [];
  say([...told, heading(game)].join(" "));
}

function show(game, previous) {
  showBoard(game);
  showEnding(game);
  if (!previous) return;
  clearRefusal();
  if (game.turn !== previous.turn || isWon(game) !== isWon(previous)) {
    rest();
    byId("whose").scrollIntoView({ block: "nearest" });
  }
  if (game.next && !previous.next && game.winners.length) location.assign(`/games/${game.next}`);
  tellBack(game, previous);
}

/** The space bar is Done, except for someone who has tabbed to a control of their own choice. */
function listenToSpace() {
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false), { capture: true });
  addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    const taken = (tabbing && event.target.matches("button, input, select, summary")) || document.querySelector("dialog[open]");
    if (event.key !== " " || taken || currentGame().winners.length) return;
    event.preventDefault();
    document.activeElement.blur(); // or Firefox would also press the button that was last clicked
    if (!event.repeat) done(event);
  });
}

makeSeats(currentGame(), (seat) => tap(() => endTurnOf(seat)));
onGame(show);
ownSources().forEach(addTableSource);
byId("done").addEventListener("click", done);
byId("draw").addEventListener("click", tap(() => endTurn({ draw: true })));
byId("out").addEventListener("click", claimOut);
byId("put-back").addEventListener("click", putBack);
byId("history").addEventListener("click", showHistory);
byId("extras").append(holdButton(_("For grown-ups"), showAdultMenu, { kind: "quiet" }));
acceptDroppedPhotos((photo) => endTurn({ look: () => sightIn(photo) }));
listenToSpace();
follow();
