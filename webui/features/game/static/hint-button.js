// @ts-check
// Help at the table: a hint for the child to play, and slower speech for a little one.

import { form, post } from "/static/common/js/api.js";
import { askWho } from "/static/common/js/asking.js";
import { loadChildren } from "/static/common/js/children.js";
import { h, icon } from "/static/common/js/dom.js";
import { giveHint } from "/static/common/js/hint/hint.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { say, speakTo } from "/static/common/js/speech.js";
import { toText } from "/static/common/js/table-edits.js";
import { hasPicture, onCamera, restingSets, view } from "./camera.js";
import { actor, waiting } from "./following.js";
import { laidSets } from "./laid-tiles.js";
import { laysOnScreen } from "./sources.js";
import { currentGame, gamePath, onGame } from "./state.js";

/** @type {AbortController | undefined} */
let open;

/** @type {(seat: number, sets?: Api.GivenSet[]) => Promise<Api.SeatPosition>} */
const position = (seat, sets) => post(gamePath("/position"), { seat, table: sets && toText(sets) });

/** Resolves to a seat, or to undefined. */
async function asker() {
  const next = waiting();
  if (next === undefined) return actor();
  const seats = [actor(), next];
  const faces = seats.map((seat) => currentGame().players[seat]);
  return seats[await askWho(_("Who wants a hint?"), faces)];
}

export const showHint = reported(async () => {
  const seat = await asker();
  if (seat === undefined) return;
  const sets = laysOnScreen() ? laidSets() : restingSets();
  const [turn, films] = [await position(seat, sets), view.feed.camera.wanted];
  async function lookAgain() {
    const photo = await takePhoto();
    return (
      photo &&
      position(/** @type {number} */ (seat), (await post(gamePath("/read"), form({ photo }))).sets)
    );
  }
  const href = `/games/${currentGame().id}/whisper?seat=${seat}`;
  const isSpare = location.protocol === "https:" && !films;
  const offer = isSpare && h("a", { class: "button", href }, icon("phone-pair"), _("Stay with me"));
  open = new AbortController();
  view.feed.pause(true); // the child may hold their rack up to the table's camera
  if (films) view.feed.camera.stop(); // a phone gives its camera to one picture at a time
  await giveHint(turn, {
    signal: open.signal,
    offer,
    lookAgain: sets || hasPicture() ? undefined : lookAgain,
  });
  if (!films) return view.feed.pause(false);
  // The rack may still be in front of the lens, so the pause holds until somebody ends it.
  view.feed.film();
  if (view.feed.paused) say(_("Put your rack back. Then tap the camera."));
});

// Without the children's file, the game goes on at the usual pace.
loadChildren().then(
  (/** @type {Api.Profile[]} */ children) =>
    speakTo(children.filter(({ id }) => currentGame().players.some(({ child }) => child === id))),
  () => {},
);
// Someone has told the camera to look again, so the rack must go.
onCamera(() => view.state.resumed && open?.abort());
// Another screen ended the turn, and the next player must not find this rack.
onGame((game, previous) => game.turn !== previous?.turn && open?.abort());
