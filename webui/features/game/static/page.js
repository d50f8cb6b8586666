// @ts-check
// The page of one game. It fills the window, to be read from across the table.

import { holdButton } from "/static/common/js/asking.js";
import { keepAwake } from "/static/common/js/awake.js";
import { byId } from "/static/common/js/by-id.js";
import { deviceMemory, OWN_GAME } from "/static/common/js/memory.js";
import { acceptDroppedPhotos } from "/static/common/js/photo-picker.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { say, shareVoice } from "/static/common/js/speech.js";
import { showAdultMenu } from "./adult.js";
import { showBoard } from "./board.js";
import { onCamera, view } from "./camera.js";
import { following, inStep, needsTaps, racks, waiting } from "./following.js";
import { showHint } from "./hint-button.js";
import { startLaidTiles } from "./laid-tiles.js";
import { showQuestion } from "./question.js";
import { makeSeats } from "./seats.js";
import { startSources } from "./sources.js";
import { currentGame, onGame } from "./state.js";
import { tap } from "./taps.js";
import { showReplay } from "./timeline.js";
import { speak } from "./voice.js";

// A turn is judged faster than a finger taps twice, and the second tap would end the next one.
const REST_MS = 700;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let resting;

function rest() {
  /** @param {boolean} on */
  const mark = (on) => {
    for (const element of document.querySelectorAll("#controls .button, .seat")) {
      element.setAttribute("aria-disabled", String(on));
    }
    byId("ways").classList.toggle("resting", on);
  };
  clearTimeout(resting);
  mark(true);
  resting = setTimeout(() => {
    resting = undefined;
    mark(false);
  }, REST_MS);
}

/** @type {(action: () => unknown) => (event: UIEvent) => unknown} */
const tapping = (action) => (event) => resting || event.detail > 1 || action();

/** Done bears the face of the child whom the camera has seen begin a turn. */
function done() {
  const seat = following()?.seat ?? undefined;
  return seat === undefined ? tap("done") : tap("mine", { seat });
}

/** After a good move that the camera saw, a draw is the next child's, and ends both turns. */
async function drew() {
  if (waiting() !== undefined) {
    const { turn } = currentGame();
    await done();
    if (currentGame().turn === turn) return; // the referee has a question first
  }
  await tap("drew");
}

/** While the camera sees every turn, a stray finger on a face does no harm. @param {number} seat */
function tapFace(seat) {
  if (!view.state.deal && (needsTaps() || following()?.seat === seat)) return tap("mine", { seat });
  const tiles = ngettext("{n} tile", "{n} tiles", racks()[seat]);
  return say(`${currentGame().players[seat].name}: ${tiles}`, { asked: true });
}

/** @type {import("./state.js").Listener} */
function show(game, previous) {
  showBoard(game);
  speak();
  showQuestion(game);
  if (!previous) return;
  if (game.turn !== previous.turn || game.ending?.kind !== previous.ending?.kind) rest();
  if (game.next !== previous.next) location.assign(`/games/${game.next}${location.search}`);
}

/** The space bar is Done, except for someone who has tabbed to a control of their own choice. */
function listenToSpace() {
  let tabbing = false;
  const pointing = () => {
    tabbing = false;
  };
  addEventListener("pointerdown", pointing, { capture: true });
  addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const taken = tabbing && focused.matches("button, input, select, summary");
    if (event.key !== " " || taken || document.querySelector("dialog[open]")) return;
    if (currentGame().ending || view.state.deal) return;
    event.preventDefault();
    focused.blur(); // or Firefox would also press the button that was last clicked
    if (!event.repeat) tapping(done)(event);
  });
}

document.body.classList.add("on-stage");
shareVoice(`game-${currentGame().id}`);
keepAwake();
deviceMemory.write(OWN_GAME, currentGame().id);
makeSeats(currentGame(), (seat) => tapping(() => tapFace(seat)));
startSources();
startLaidTiles();
onGame(show);
onCamera(() => inStep() && show(currentGame()));
onCamera(() => view.state.resumed && view.feed.paused && view.feed.pause(false));
byId("done").addEventListener("click", tapping(done));
byId("draw").addEventListener("click", tapping(drew));
byId("out").addEventListener(
  "click",
  tapping(() => tap("out")),
);
byId("hint").addEventListener("click", showHint);
byId("pause").addEventListener("click", () => view.feed.pause(true));
byId("replay").addEventListener("click", showReplay);
byId("tools").append(holdButton(_("For grown-ups"), showAdultMenu, { kind: "round" }));
acceptDroppedPhotos((/** @type {Blob} */ photo) => tap("done", { look: { photo } }));
listenToSpace();
