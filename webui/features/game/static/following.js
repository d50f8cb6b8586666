// @ts-check
// What the camera that follows the game has seen of the turn under way.

import { hasPicture, view } from "./camera.js";
import { currentGame } from "./state.js";

/** Null unless a camera is following the game. */
export const following = () =>
  (hasPicture() && !currentGame().ending && view.state.following) || null;

/** Whose hands the game is in: the child who has begun a turn, or else the one to play. */
export const actor = () => following()?.seat ?? currentGame().to_play;

/** The move that was refused at a tap, until the camera sees a good table. */
export const standingRefusal = () =>
  following()?.verdict?.status === "valid" ? undefined : currentGame().refusal;
