// @ts-check
// Shows how a match stands and what to do next, in pictures that need no words.

import { character } from "/static/common/js/character.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { setsPicture } from "/static/common/js/emblems.js";
import { drawnTile } from "/static/common/js/explain.js";
import { turnView } from "/static/common/js/explain-turn.js";
import { avatar, backs } from "/static/common/js/players.js";
import { _ } from "/static/common/js/sentences.js";
import { chime } from "/static/common/js/sounds.js";
import { badge, blanks } from "/static/common/js/tile.js";

/** @param {unknown[]} things */
const onTable = (...things) => h("span", { class: "on-table" }, things);

const pile = () => h("span", { class: "draw-pile" }, blanks(3));

/** A tile, and the set that it is on its way to. @type {(tile: string, goal?: readonly string[]) => unknown} */
export const stepPicture = (tile, goal = []) => [
  drawnTile(tile),
  icon("next"),
  setsPicture([goal], [tile]),
];

/**
 * @param {Api.MatchState} match
 * @param {Api.Profile} child
 * @returns {[picture: unknown, manner: import("/static/common/js/voice-card.js").Manner]}
 */
function looksOf({ cue, verdict, tile, goal, opened, racks }, child) {
  const moving = tile && [drawnTile(tile), icon("next")];
  switch (cue) {
    case "your_turn":
      return [[avatar(child), icon("next"), onTable(blanks(opened ? 1 : 3))], {}];
    case "may_end":
      return [badge("valid"), { status: "valid" }];
    case "refused":
      return [[badge("invalid"), turnView(verdict)], { status: "invalid" }];
    case "unsure":
      return [[icon("camera"), badge("unsure")], { status: "unsure" }];
    case "deal":
    case "count": {
      const status = cue === "deal" ? "asking" : "unsure";
      return [
        [
          cue === "deal" && [pile(), icon("next")],
          h("span", { class: "places" }, blanks(racks[1])),
        ],
        { status },
      ];
    }
    case "draw":
      return [[pile(), icon("next"), blanks(1, "ghost")], {}];
    case "move":
      return [tile && stepPicture(tile, goal), {}];
    case "look_again":
      return [[icon("eye"), icon("next"), h("span", { class: "on-rack" }, blanks(3))], {}];
    case "not_yours":
      return [[moving, character()], { mood: "consoling" }];
    case "wrong_move":
      return [[moving, icon("undo")], { mood: "consoling" }];
    default:
      return [null, { mood: "watching" }];
  }
}

/**
 * Puts a match's cue on the card. It is said aloud when it is news, but never over a child's moves.
 * @param {import("./page.js").Sitting} sitting
 * @param {Api.MatchState} match
 * @param {Api.MatchState} [before]
 */
export function showCue({ stage, child }, match, before) {
  const [picture, manner] = looksOf(match, child);
  const isNews = match.message !== before?.message || match.turn !== before?.turn;
  const isUndone =
    match.cue === "your_turn" &&
    match.turn === before?.turn &&
    before.cue !== "deal" &&
    before.cue !== null;
  const aloud = isNews && !isUndone && match.cue !== "under_way";
  if (aloud && manner.status) chime(manner.status);
  const more = match.verdict?.sets.find(({ fix }) => fix)?.fix?.message;
  stage.card.show(picture, match.message, { ...manner, more, aloud });
}

/**
 * Fills a strip with the referee's rack as backs, and the pile.
 * @param {HTMLElement} strip
 * @param {{racks: readonly number[], pile: number}} counts
 * @param {Api.Profile} [child] Given where their rack is not on the screen.
 */
export function showCounts(strip, { racks: [own, referee], pile: left }, child) {
  /** @type {(label: string, count: number, ...picture: unknown[]) => HTMLElement} */
  const counted = (label, count, ...picture) =>
    h("span", { role: "img", "aria-label": label }, picture, h("b", {}, count));
  setChildren(
    strip,
    counted(_("My tiles: {n}", { n: referee }), referee, character(), !child && backs(referee)),
    child && counted(_("Your tiles: {n}", { n: own }), own, avatar(child)),
    counted(_("Pile: {n}", { n: left }), left, pile()),
  );
}

/** @type {(match: Api.MatchState, child: Api.Profile) => import("/static/common/js/hint/whisper.js").Turn} */
export function hintTurn(
  { options, table, laid, opened, pile, racks, hand, hint_turn: turn },
  { id },
) {
  const count = (/** @type {string} */ text) => text.match(/\w+/g)?.length ?? 0;
  const held = racks[0] - count(laid) + count(table);
  return {
    ...options,
    before: table,
    table: laid,
    opened,
    pile,
    turn,
    held,
    aside: hand,
    child: id,
  };
}
