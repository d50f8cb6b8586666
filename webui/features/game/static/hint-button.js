// @ts-check
// A hint for the child to play, from the table as it lies.

import { form, post } from "/static/common/js/api.js";
import { giveHint } from "/static/common/js/hint/hint.js";
import { toText } from "/static/common/js/table-edits.js";
import { hasPicture, onCamera, view } from "./camera.js";
import { activeSource } from "./sources.js";
import { currentGame, gamePath, onGame } from "./state.js";

/** @type {AbortController | undefined} */
let open;

/** Resolves to the table in a photo that is taken now, or to undefined. */
async function photographed() {
  const photo = await activeSource().photo();
  return photo && toText((await post(gamePath("/read"), form({ photo }))).sets);
}

export async function showHint() {
  const { table: before, options, players, to_play: seat, pile } = currentGame();
  const { opened, child, name: player } = players[seat];
  const sets = activeSource().sets();
  const turn = {
    before,
    table: sets ? toText(sets) : before,
    options,
    opened,
    child,
    player,
    pile,
  };
  open = new AbortController();
  view.pause(true); // the child may hold their rack up to a camera
  await giveHint({ ...turn, look: sets || hasPicture() ? undefined : photographed }, open.signal);
  view.pause(false);
}

// Someone has told the camera to look again, so the rack must go.
onCamera(() => view.state.resumed && open?.abort());
// Another screen ended the turn, and the next player must not find this rack.
onGame((game, previous) => game.turn !== previous?.turn && open?.abort());
