// @ts-check
// What the camera that follows the game has seen of the turn under way.

import { _ } from "/static/common/js/sentences.js";
import { fails, hasPicture, view } from "./camera.js";
import { currentGame } from "./state.js";

/** Null unless a camera is following the game. */
export const following = () =>
  (hasPicture() && !currentGame().ending && view.state.following) || null;

/** Whose hands the game is in: the child who has begun a turn, or else the one to play. */
export const actor = () => following()?.seat ?? currentGame().to_play;

/** @param {Api.GameState} game */
export const heading = ({ ending, players }) =>
  ending?.message ?? _("{name}'s turn", players[actor()]);

/** A camera sees no pass, and no round of draws from a pile that is out of view. */
export const needsTaps = () =>
  !following() ||
  !currentGame().pile ||
  (fails(view.state.coach, "pile") && currentGame().pile > 3);

/** Who goes on after the good move that is under way, if one is. Either child may be the one to tap. */
export function waiting() {
  const { seat, verdict } = following() ?? {};
  const isGood = seat != null && verdict?.status === "valid" && verdict.played.length > 0;
  return isGood ? (seat + 1) % currentGame().players.length : undefined;
}

/** The move that was refused at a tap, until the camera sees a good table. */
export const standingRefusal = () =>
  following()?.verdict?.status === "valid" ? undefined : currentGame().refusal;

/** The game and the camera answer apart. For a moment after a turn, one of them is behind. */
export const inStep = () =>
  (following()?.revision ?? currentGame().revision) === currentGame().revision;

let laid = { revision: 0, seat: /** @type {number | null} */ (null), count: 0 };

/** What each rack holds now: the game's counts, less the tiles of the turn under way. */
export function racks() {
  const { players, revision } = currentGame();
  const seen = following();
  // While hands hide the table, the last count stands.
  if (seen?.revision === revision && view.state.activity === "steady") {
    laid = { revision, seat: seen.seat, count: seen.verdict?.from_rack?.length ?? 0 };
  }
  const gone = seen && laid.revision === revision ? laid.count : 0;
  return players.map(({ tiles }, seat) => Math.max(0, tiles - (seat === laid.seat ? gone : 0)));
}
