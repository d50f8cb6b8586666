// @ts-check
// A hint for the child to play, from the table as it lies.

import { form, post } from "/static/common/js/api.js";
import { askWho } from "/static/common/js/asking.js";
import { giveHint } from "/static/common/js/hint/hint.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { toText } from "/static/common/js/table-edits.js";
import { hasPicture, onCamera, restingSets, view } from "./camera.js";
import { actor, waiting } from "./following.js";
import { laidSets } from "./laid-tiles.js";
import { laysOnScreen } from "./sources.js";
import { currentGame, gamePath, onGame } from "./state.js";

/** @type {AbortController | undefined} */
let open;

/** Resolves to the table in a photo that is taken now, or to undefined. */
async function photographed() {
  const photo = await takePhoto();
  return photo && toText((await post(gamePath("/read"), form({ photo }))).sets);
}

/** Resolves to a seat, or to undefined. */
async function asker() {
  const next = waiting();
  if (next === undefined) return actor();
  const seats = [actor(), next];
  const faces = seats.map((seat) => currentGame().players[seat]);
  return seats[await askWho(_("Who wants a hint?"), faces)];
}

export async function showHint() {
  const seat = await asker();
  if (seat === undefined) return;
  const { table: stored, options, players, pile } = currentGame();
  const { opened, child, name: player } = players[seat];
  const sets = laysOnScreen() ? laidSets() : restingSets();
  const table = sets ? toText(sets) : stored;
  const before = seat === actor() ? stored : table;
  const turn = { before, table, options, opened, child, player, pile };
  open = new AbortController();
  view.feed.pause(true); // the child may hold their rack up to a camera
  await giveHint({ ...turn, look: sets || hasPicture() ? undefined : photographed }, open.signal);
  view.feed.pause(false);
}

// Someone has told the camera to look again, so the rack must go.
onCamera(() => view.state.resumed && open?.abort());
// Another screen ended the turn, and the next player must not find this rack.
onGame((game, previous) => game.turn !== previous?.turn && open?.abort());
