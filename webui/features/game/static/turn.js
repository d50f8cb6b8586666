// Ends a turn: looks at the table, asks what is unclear, and has it judged.

import { clearNotice } from "/static/common/js/notice.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { correct, sendTurn, undo } from "./changes.js";
import { askIfOut } from "./ending.js";
import { corrected, withoutDoubts } from "/static/common/js/doubts.js";
import { hear } from "./hearing.js";
import { askWho } from "/static/common/js/asking.js";
import { reported } from "/static/common/js/reported.js";
import { isPaused } from "./pauses.js";
import { clearRefusal, showRefusal } from "./refusal.js";
import { askAboutSkipped, earlierTable } from "./skipped.js";
import { activeSource } from "./sources.js";
import { currentGame } from "./state.js";

let busy = false;

/** Whether a turn is being looked at, asked about or sent. */
export const isBusy = () => busy;

/** Runs one action at a time, shows its failure, and resolves to its result. */
const alone = (action) =>
  reported(async (...values) => {
    if (busy || isPaused() || currentGame().winners.length) return undefined;
    busy = true;
    document.body.classList.add("judging");
    clearNotice();
    try {
      return await action(...values);
    } finally {
      busy = false;
      document.body.classList.remove("judging");
    }
  });

const look = (wish = { draw: false }) => activeSource().look(wish);

/** Resolves to `{game, verdict, sight, draw}`, or to undefined if a question was left open. */
async function judge(seen, sight, fields = {}) {
  clearRefusal();
  let game = seen;
  if (!sight) return { game, verdict: await sendTurn(game, fields), draw: true };
  const heard = await hear(sight, {
    options: game.options,
    judge: (now) => sendTurn(game, fields, now),
    amend: async (table) => (game = await correct(game, "accept", { table, ends_turn: false })),
  });
  return heard && { ...heard, game, draw: fields.draw };
}

/** Shows why a turn was refused, with the ways on. Returns the verdict. */
function conclude(outcome) {
  if (outcome?.verdict.status !== "invalid") return outcome?.verdict;
  const { game, verdict, sight, draw } = outcome;
  const retry = async (next) => next && conclude(await judge(game, next, { draw }));
  showRefusal(verdict, sight, {
    misread: alone(async () => retry(await corrected(sight, game.options))),
    ignore: alone((tile) => retry({ ...sight, ignore: [...sight.ignore, tile] })),
    allow: alone(async () => {
      const allowed = await correct(game, "accept", { ends_turn: !draw }, sight);
      if (draw) await sendTurn(allowed, { draw });
    }),
  });
  return verdict;
}

const nothingPlayed = (outcome) => outcome?.verdict.reason === "nothing_played";

/**
 * Done, or with `draw` a draw. A `look` stands in for the table source's. Resolves
 * to the verdict, or to undefined if none was reached.
 */
export const endTurn = alone(async ({ draw = false, look: own = look } = {}) => {
  const game = currentGame();
  const sight = await own({ draw });
  if (!sight && !(draw && sight === null)) return undefined;
  return conclude(await judge(game, sight, { draw }));
});

/** Resolves to the verdict that Done would get. Nothing is stored, shown or said. */
export const tryTurn = (sight) => sendTurn(currentGame(), { dry_run: true }, sight);

/** Takes back the turn that gave this verdict, unless the game has moved on since. */
export const reopenTurn = reported((verdict) => undo(verdict.game));

/** A child taps their own picture: it is a play or a draw, whichever the table shows. */
export const endTurnOf = alone(async (seat) => {
  let game = currentGame();
  let sight;
  while (game.to_play !== seat) {
    const answer = await askAboutSkipped(game);
    if (!answer) return;
    let earlier = null;
    if (answer === "played") {
      sight ??= await look();
      const both = sight && (await judge(game, sight, { dry_run: true }));
      earlier = both && (await earlierTable(both));
      if (!earlier) return;
      ({ game, sight } = both);
    }
    game = conclude(await judge(game, earlier, { draw: !earlier }))?.game;
    if (!game || game.winners.length) return;
  }
  sight ??= await look();
  const outcome = sight && (await judge(game, sight));
  conclude(nothingPlayed(outcome) ? await judge(outcome.game, outcome.sight, { draw: true }) : outcome);
});

/** "I'm out!": the table is checked first, and then the count. */
export const claimOut = alone(async () => {
  const game = currentGame();
  const sight = await look();
  const outcome = sight && (await judge(game, sight));
  // With nothing new on the table, the claim may come from someone who has already tapped Done.
  const late = nothingPlayed(outcome);
  const now = late ? outcome.game : conclude(outcome)?.game;
  const seat = now && (late ? await askWho(_("Who is out?"), game.players) : game.to_play);
  if (seat === undefined) return;
  if (now.winners.length) {
    await correct(now, "confirm_end");
    return;
  }
  const { name, tiles } = now.players[seat];
  const question = ngettext("I count {n} tile for {name}. Is the rack really empty?", "I count {n} tiles for {name}. Is the rack really empty?", tiles, { name });
  if (await askIfOut(question, now.players[seat])) await correct(await correct(now, "recount", { seat, tiles: 0 }), "confirm_end");
});

/** An adult takes the table as it lies, whatever the rules say. */
export const acceptTable = alone(async (endsTurn) => {
  const game = currentGame();
  const seen = await look();
  const sight = seen && (await (seen.preview ? corrected : withoutDoubts)(seen, game.options));
  if (sight) await correct(game, "accept", { ends_turn: endsTurn }, sight);
});
