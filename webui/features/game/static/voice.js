// @ts-check
// The one sentence that the referee shows and says.

import { byId } from "/static/common/js/by-id.js";
import { playView } from "/static/common/js/evidence.js";
import { facts } from "/static/common/js/facts.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { createVoiceCard } from "/static/common/js/voice-card.js";
import { heading } from "./board.js";
import { view } from "./camera.js";
import { following, inStep, standingRefusal, waiting } from "./following.js";
import { currentGame } from "./state.js";

/**
 * @typedef {object} Saying
 * @property {string} sentence
 * @property {import("/static/common/js/voice-card.js").Manner} manner
 * @property {string} [tune]
 * @property {unknown} [picture]
 * @property {unknown} [about] Tells two sayings with the same words apart.
 */

const card = createVoiceCard();
/** The sayings that have been spoken: one that comes back is only shown. */
const spoken = new Set();
let shown = "";

/** @type {(game: Api.GameState, seen: Api.Following) => Saying | undefined} */
function aboutTheTable({ players, turn }, { seat, verdict, refused, nudge, notice }) {
  if (nudge) {
    const status = refused ? "invalid" : "unsure";
    return { sentence: nudge, manner: { status }, tune: refused ? status : undefined, about: turn };
  }
  // It goes before praise, because an unseen draw comes to light just as the next child plays.
  if (notice) return { sentence: notice, manner: { mood: "thinking" } };
  if (seat !== null && verdict && waiting() !== undefined) {
    const praise = _("Good move, {name}!", { name: players[seat].name });
    const sentence = [praise, _("Add more, or let the next player go on.")].join(" ");
    const manner = { status: "valid", instead: praise };
    return {
      sentence,
      manner,
      tune: "valid",
      picture: playView(verdict),
      about: [turn, verdict.from_rack],
    };
  }
  return undefined;
}

/** @type {(game: Api.GameState) => Saying} */
function saying(game) {
  const { question, ending, last, revision } = game;
  const refusal = standingRefusal();
  if (following()?.counts) {
    const lost = _("I could not see for a while, and have lost count.");
    const sentence = [lost, _("How many tiles does each of you have?")].join(" ");
    return { sentence, manner: { status: "unsure" }, tune: "unsure", about: game.turn };
  }
  if (question?.aside) {
    const { message, id } = question;
    return { sentence: message, manner: { status: "unsure" }, tune: "unsure", about: id };
  }
  if (ending) {
    const won = ending.kind === "won";
    const manner = { status: won ? "valid" : "unsure", more: ending.note };
    return { sentence: ending.message, manner, tune: won ? "win" : "unsure", about: revision };
  }
  const box = view.reading?.looks_like;
  if (box) return { sentence: box.message, manner: { status: "unsure" } };
  if (refusal) {
    const status = refusal.message ? "invalid" : "unsure";
    const name = refusal.seat === null ? "" : game.players[refusal.seat].name;
    const sentence = [name && _("Not yet, {name}!", { name }), refusal.why].join(" ").trim();
    return { sentence, manner: { status }, tune: status, about: revision };
  }
  const seen = following();
  if (seen) {
    const live = aboutTheTable(game, seen);
    if (live) return live;
  }
  const turn = `${heading(game)}.`;
  if (!last) {
    const deal = facts.hand > 0 ? _("Everyone takes {n} tiles.", { n: facts.hand }) : "";
    return { sentence: `${deal} ${turn}`.trim(), manner: { mood: "watching" } };
  }
  const tactics = last.tactics.map(({ message }) => `${message}.`);
  const instead = [last.message, ...tactics, turn].join(" ");
  const sentence = `${last.message} ${turn}`;
  const about = last.number;
  // A cheer now would seem to be for the tiles that the next child has just laid.
  const cheers = last.kind === "played" && seen?.seat == null;
  if (!cheers) return { sentence, manner: { mood: "watching" }, about };
  const picture = playView(last);
  return { sentence, manner: { status: "valid", instead }, tune: "valid", picture, about };
}

/** A question in a dialog speaks for itself. */
export function speak() {
  const game = currentGame();
  // While a child's hands are at work, the referee is silent and its last words stay up.
  const atWork = following() && ["moving", "covered"].includes(view.state.activity ?? "moving");
  if (shown && ((atWork && !following()?.counts) || !inStep())) return;
  const { sentence, manner, tune, picture, about } = saying(game);
  const key = JSON.stringify([sentence, about]);
  if (key === shown) return;
  const asking = game.question && !game.question.aside;
  const aloud = !asking && !spoken.has(key) && (shown !== "" || !game.last);
  if (!shown) byId("voice").append(card.element);
  shown = key;
  spoken.add(key);
  if (aloud && tune) chime(tune);
  card.show(picture, sentence, { ...manner, aloud });
}
