// @ts-check
// The end of a game: is the rack really empty, the winner's cheer, and what everyone keeps.

import { post } from "/static/common/js/api.js";
import { holdButton } from "/static/common/js/asking.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { emptyRack } from "/static/common/js/emblems.js";
import { keepsakesView, keepsakeWords, recapButton } from "/static/common/js/keepsakes.js";
import { avatar } from "/static/common/js/players.js";
import { clipView } from "/static/common/js/replay/player.js";
import { saveClip } from "/static/common/js/replay/saving.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";
import { recountRack } from "./adult.js";
import { correct, gamePath, playAgain } from "./state.js";
import { showReplay } from "./timeline.js";

const CONFETTI = 24;

/** @type {HTMLElement} */
const keepsakes = h("div", { id: "keepsakes" });

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_item, index) => {
    const piece = h("i", { "data-ink": "RBGY"[index % 4] });
    piece.style.left = `${(index + 0.5) * (100 / CONFETTI)}%`;
    piece.style.top = `${Math.random() * 60}%`;
    piece.style.animationDelay = `${-Math.random()}s`;
    return piece;
  });
  return h("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}

/** They are handed out once for each state of the game. @type {(revision: number, cheer: string) => HTMLElement} */
function keepsakesAt(revision, cheer) {
  const isFirst = !keepsakes.dataset.revision;
  if (keepsakes.dataset.revision === String(revision)) return keepsakes;
  keepsakes.dataset.revision = String(revision);
  reported(async () => {
    /** @type {Api.Keepsakes} */
    const earned = await post(gamePath("/keepsakes"));
    setChildren(keepsakes, keepsakesView(earned), recapButton(earned));
    if (isFirst) say(`${cheer} ${keepsakeWords(earned)}`);
  })();
  return keepsakes;
}

function winningMove() {
  const holder = h("div", { class: "winning" });
  reported(async () => {
    /** @type {Api.Replay} */
    const { clip, kind } = await post(gamePath("/live/replay"));
    if (!clip || kind !== "played") return;
    const save = reported(() => saveClip(clip));
    setChildren(holder, clipView(clip), holdButton(_("Save as a video"), save, { icon: "live" }));
  })();
  return holder;
}

/** @type {(game: Api.GameState, ending: Api.Ending) => HTMLElement} */
export function endingView({ players, winners, revision }, { kind, note, message }) {
  const faces = winners.map((seat) => avatar(players[seat], "huge"));
  if (kind === "rack_empty") {
    const scene = [faces, emptyRack(), icon("unsure", "huge")];
    return h("div", { class: "card ending" }, h("div", { class: "row centred" }, scene));
  }
  return h(
    "div",
    { class: "card ending" },
    confetti(),
    h("div", { class: "row centred winners" }, icon("cup", "huge"), faces),
    note && h("p", {}, note),
    winningMove(),
    keepsakesAt(revision, message),
  );
}

/** @type {(game: Api.GameState, ending: Api.Ending) => HTMLElement[]} */
export function endingButtons(game, { seat, note }) {
  const replay = button(_("Replay"), { icon: "whistle", onclick: showReplay });
  if (seat == null) {
    const onclick = reported(playAgain);
    return [replay, button(_("Play again"), { icon: "once-more", kind: "primary", onclick })];
  }
  const recount = reported(() => recountRack(seat, 1)(game));
  const confirm = reported(() => correct({ action: "confirm_end" }));
  return [
    replay,
    // With a wrong set still lying there, it is a grown-up's to say.
    note ? holdButton(_("Yes"), confirm) : button(_("Yes"), { icon: "valid", onclick: confirm }),
    button(_("No"), { icon: "invalid", onclick: recount }),
  ];
}
