// @ts-check
// The one sentence that the referee shows and says.

import { byId } from "/static/common/js/by-id.js";
import { playView } from "/static/common/js/evidence.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { createVoiceCard } from "/static/common/js/voice-card.js";
import { view } from "./camera.js";
import { dealWords } from "./deal.js";
import { following, heading, inStep, standingRefusal, waiting } from "./following.js";
import { currentGame } from "./state.js";

/**
 * @typedef {object} Words
 * @property {string} sentence
 * @property {string} [tune] By default, that of its status.
 * @property {unknown} [picture]
 * @property {unknown} [about] Tells two sayings with the same words apart.
 * @property {unknown} [once] Of the sayings that share this, only the first is spoken.
 * @property {unknown} [also] The `once` of another saying, which it speaks for too.
 * @typedef {Words & import("/static/common/js/voice-card.js").Manner} Saying
 */

const card = createVoiceCard();
/** The sayings that have been spoken: one that comes back is only shown. */
const spoken = new Set();
let shown = "";

/** @type {(sentence: string, about?: unknown) => Saying} */
const unsure = (sentence, about) => ({ sentence, status: "unsure", about });

/** @type {(game: Api.GameState, seen: Api.Following) => Saying | undefined} */
function aboutTheTable({ players, turn }, { seat, verdict, refused, nudge, notice }) {
  if (nudge && refused) return { sentence: nudge, status: "invalid", about: turn };
  if (nudge) return { ...unsure(nudge, turn), tune: "" };
  const next = waiting();
  if (seat === null || !verdict || next === undefined) {
    return notice ? { sentence: notice, mood: "thinking" } : undefined;
  }
  const praise = _("Good move, {name}!", players[seat]);
  const sentence = [praise, _("Anything more? If not, it is {name}'s turn.", players[next])];
  const once = ["played", turn + 1, seat];
  const picture = playView(verdict);
  return { sentence: sentence.join(" "), status: "valid", picture, about: verdict.from_rack, once };
}

/** @param {Api.GameState} game @returns {Saying} */
function aboutTheLastTurn(game) {
  const [{ last }, turn] = [game, `${heading(game)}.`];
  if (!last) return { sentence: turn, mood: "watching" };
  const [sentence, once] = [`${last.message} ${turn}`, [last.kind, game.turn, last.seat]];
  const about = last.number;
  // A cheer now would seem to be for the tiles that the next child has just laid.
  const cheers = last.kind === "played" && following()?.seat == null;
  if (!cheers) return { sentence, mood: "watching", about, once: following() ? once : undefined };
  const instead = [last.message, ...last.tactics.map(({ message }) => `${message}.`), turn];
  const manner = { status: "valid", instead: instead.join(" "), picture: playView(last) };
  return { sentence, ...manner, about, once: following() ? once : undefined };
}

/** What goes before any word on the turn. @type {(game: Api.GameState) => Saying | undefined} */
function urgent(game) {
  const [{ question, ending, revision }, { deal }] = [game, view.state];
  if (following()?.counts) {
    const lost = _("I could not see for a while, and have lost count.");
    return unsure([lost, _("How many tiles does each of you have?")].join(" "), game.turn);
  }
  if (question?.aside) return unsure(question.message, question.id);
  if (ending?.kind === "won") {
    return {
      sentence: ending.message,
      status: "valid",
      more: ending.note,
      tune: "win",
      about: revision,
    };
  }
  if (ending) return { ...unsure(ending.message, revision), more: ending.note };
  if (game.upset || following()?.upset) {
    return unsure(_("Oops, the tiles! Shall we build it again, or start anew?"), game.turn);
  }
  if (view.reading?.looks_like) return { ...unsure(view.reading.looks_like.message), tune: "" };
  if (deal) {
    const words = dealWords(game, deal);
    // The small game may be chosen while they are mixing already.
    const instead = deal.step === "mix" && spoken.size > 0 ? words.more : undefined;
    return { ...words, instead, about: [deal.again && deal.tiles, words.more] };
  }
  const quarrel = following()?.quarrels?.find(({ fresh }) => fresh);
  if (quarrel) {
    // Where nobody is blamed, the likelier story goes on, and its turn is told first.
    const { sentence, once } = aboutTheLastTurn(game);
    const news = quarrel.seat === null && !spoken.has(JSON.stringify(once)) && sentence;
    const instead = news ? `${news} ${quarrel.message}` : undefined;
    return {
      ...unsure(quarrel.message, quarrel.number),
      tune: "whistle",
      instead,
      also: news && once,
    };
  }
  const refusal = standingRefusal();
  if (!refusal) return undefined;
  const blame = refusal.seat !== null && _("Not yet, {name}!", game.players[refusal.seat]);
  const sentence = [blame, refusal.why].filter(Boolean).join(" ");
  return { sentence, status: refusal.message ? "invalid" : "unsure", about: revision };
}

let toldTurn = 0;
/** The fault whose cure is under way, and its step while a hand hides the table. */
let curing = { fault: "", step: "" };

/** A fault is named once. After that, only the next step is. @type {(saying: Saying) => Saying} */
function withCure(saying) {
  const [{ cure, activity }, isKnown] = [view.state, curing.fault === saying.sentence];
  const step = cure?.message ?? (isKnown && activity !== "steady" ? curing.step : "");
  curing = { fault: step && saying.sentence, step };
  if (!step) return saying;
  const rest = isKnown ? { instead: step, tune: "" } : {};
  return { ...saying, sentence: `${saying.sentence} ${step}`, ...rest };
}

/** A question in a dialog speaks for itself. */
export function speak() {
  const [game, seen] = [currentGame(), following()];
  // While a child's hands are at work, the referee has only a finished turn to tell of.
  const atWork = seen && view.state.activity !== "steady" && game.turn === toldTurn;
  const first = urgent(game);
  if (!view.feed.answered || (shown && ((atWork && !first) || !inStep()))) return;
  const saying = withCure(first ?? (seen && aboutTheTable(game, seen)) ?? aboutTheLastTurn(game));
  const { sentence, status = "", tune = status, picture, about, once, also, ...manner } = saying;
  const key = JSON.stringify([sentence, about]);
  toldTurn = game.turn;
  if (key === shown) return;
  const [asking, heard] = [game.question && !game.question.aside, JSON.stringify(once ?? key)];
  const aloud = !asking && !spoken.has(heard) && (shown !== "" || !game.last);
  if (!shown) byId("voice").append(card.element);
  shown = key;
  spoken.add(heard).add(JSON.stringify(also));
  if (aloud) chime(tune);
  card.show(picture, sentence, { ...manner, status: status || undefined, aloud });
}
