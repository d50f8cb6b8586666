// The changes that the page asks of the server. Each names the game that the player was looking at,
// so that a double tap or a second device changes it once.

import { post } from "/static/common/js/api.js";
import { postSight } from "./sights.js";
import { adopt, gamePath } from "./state.js";

/** Resolves to the verdict. */
export async function sendTurn(game, fields, sight) {
  const verdict = await postSight(gamePath("/turns"), { revision: game.revision, ...fields }, sight);
  if (verdict.game) adopt(verdict.game);
  return verdict;
}

/** These resolve to the changed game. */
export const correct = async (game, action, fields = {}, sight = null) =>
  adopt(await postSight(gamePath("/corrections"), { revision: game.revision, action, ...fields }, sight));

export const undo = async ({ revision }, keep) => adopt(await post(gamePath("/undo"), { revision, keep }));

export const setArea = async (area) => adopt(await post(gamePath("/area"), { area }));
