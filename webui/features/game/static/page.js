// @ts-check
// The page of one game. It fills the window, to be read from across the table.

import { ask, holdButton } from "/static/common/js/asking.js";
import { keepAwake } from "/static/common/js/awake.js";
import { byId } from "/static/common/js/by-id.js";
import { button, h } from "/static/common/js/dom.js";
import { acceptDroppedPhotos } from "/static/common/js/photo-picker.js";
import { avatar } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { rewindButton } from "/static/common/js/rewind.js";
import { _ } from "/static/common/js/sentences.js";
import { shareVoice } from "/static/common/js/speech.js";
import { showAdultMenu } from "./adult.js";
import { makeBoard, showBoard } from "./board.js";
import { onCamera } from "./camera.js";
import { following, inStep, waiting } from "./following.js";
import { showHint } from "./hint-button.js";
import { showHistory } from "./history.js";
import { startLaidTiles } from "./laid-tiles.js";
import { showPutBack } from "./put-back.js";
import { showQuestion } from "./question.js";
import { startSources } from "./sources.js";
import { correct, currentGame, gamePath, keepInStep, onGame } from "./state.js";
import { tap } from "./taps.js";
import { speak } from "./voice.js";

// A turn is judged faster than a finger taps twice, and the second tap would end the next one.
const REST_MS = 700;
const TURNS = ["played", "drew", "passed"];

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

/**
 * Between the turns of a followed game, a face says whose the last one really was. That may move
 * every turn, so a stray finger is not enough.
 * @param {number} seat
 */
async function tapFace(seat) {
  const { last, revision, players } = currentGame();
  if (following()?.seat !== null || !last || !TURNS.includes(last.kind))
    return tap("mine", { seat });
  if (seat === last.seat) return;
  const question = _("Was the last turn {name}'s?", { name: players[seat].name });
  const sure = await ask(question, (/** @type {(sure: boolean) => void} */ close) => [
    h("div", { class: "row centred" }, avatar(players[seat], "huge")),
    h(
      "div",
      { class: "answers" },
      holdButton(_("Yes"), () => close(true)),
      button(_("No"), { icon: "invalid", onclick: () => close(false) }),
    ),
  ]);
  if (sure) await reported(correct)({ action: "reassign", revision, seat });
}

/** @type {import("./state.js").Listener} */
function show(game, previous) {
  showBoard(game);
  speak();
  showQuestion(game);
  if (!previous) return;
  if (game.turn !== previous.turn || game.ending?.kind !== previous.ending?.kind) rest();
  if (game.ending && game.next && game.next !== previous.next) {
    location.assign(`/games/${game.next}${location.search}`);
  }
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
    if (currentGame().ending) return;
    event.preventDefault();
    focused.blur(); // or Firefox would also press the button that was last clicked
    if (!event.repeat) tapping(done)(event);
  });
}

/** An iPhone gives no page the full screen. */
function offerFullScreen() {
  const page = document.documentElement;
  byId("full-screen").hidden = !("requestFullscreen" in page);
  byId("full-screen").addEventListener("click", () =>
    document?.fullscreenElement ? document.exitFullscreen?.() : page.requestFullscreen?.(),
  );
}

document.body.classList.add("on-stage");
shareVoice(`game-${currentGame().id}`);
keepAwake();
makeBoard(currentGame(), (seat) => tapping(() => tapFace(seat)));
startSources();
startLaidTiles();
onGame(show);
onCamera(() => inStep() && show(currentGame()));
byId("done").addEventListener("click", tapping(done));
byId("draw").addEventListener("click", tapping(drew));
byId("out").addEventListener(
  "click",
  tapping(() => tap("out")),
);
byId("hint").addEventListener("click", showHint);
byId("put-back").addEventListener("click", showPutBack);
byId("history").addEventListener("click", showHistory);
byId("controls").prepend(Object.assign(rewindButton(gamePath("/live")), { id: "rewind" }));
byId("tools").append(holdButton(_("For grown-ups"), showAdultMenu, { kind: "round" }));
acceptDroppedPhotos((/** @type {Blob} */ photo) => tap("done", { look: { photo } }));
listenToSpace();
offerFullScreen();
keepInStep();
