// @ts-check
// How the game stands: whose turn it is, the counts, the table, and the buttons that fit.

import { byId } from "/static/common/js/by-id.js";
import { createDiffers } from "/static/common/js/changes.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { setsView } from "/static/common/js/evidence.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { fromText } from "/static/common/js/table-edits.js";
import { screen, view } from "./camera.js";
import { countingView, countsToShow } from "./counting.js";
import { endingButtons, endingView } from "./ending.js";
import { actor, following, racks, standingRefusal, waiting } from "./following.js";
import { boxOffer } from "./other-box.js";
import { answer, choicesView, exhibitsView } from "./question.js";
import { faultsView, marksView, waysOn } from "./refusal.js";

const WIDEST_TILE_PX = 72;
const NARROWEST_TILE_PX = 20;
const SHRINK = 0.92;

const marks = h("div");
const differs = createDiffers();

/** @param {Api.GameState} game */
export const heading = ({ ending, players }) =>
  ending?.message ?? _("{name}'s turn", { name: players[actor()].name });

/**
 * The buttons stay in the page, so that a keyboard keeps its place.
 * @param {Api.GameState} game
 * @param {(seat: number) => (event: MouseEvent) => unknown} listenerFor
 */
export function makeBoard({ players }, listenerFor) {
  const seats = players.map((_player, seat) =>
    h("button", { type: "button", class: "seat", onclick: listenerFor(seat) }),
  );
  byId("seats").prepend(...seats);
  screen.append(marks);
  new ResizeObserver(fitTable).observe(byId("table"));
}

/** Makes the tiles on the felt as large as will fit. */
function fitTable() {
  const felt = byId("table");
  for (let width = WIDEST_TILE_PX; width >= NARROWEST_TILE_PX; width *= SHRINK) {
    felt.style.setProperty("--tile", `${Math.floor(width)}px`);
    if (felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth) return;
  }
}

/** @type {(game: Api.GameState, counts: number[]) => void} */
function showSeats({ players, winners, pile }, counts) {
  for (const [seat, element] of [...byId("seats").querySelectorAll(".seat")].entries()) {
    const player = players[seat];
    const current = winners.length > 0 ? winners.includes(seat) : seat === actor();
    element.setAttribute("aria-current", String(current));
    const tiles = ngettext("{n} tile", "{n} tiles", counts[seat]);
    setChildren(
      element,
      avatar(player),
      nameView(player),
      h("b", { class: "count", "aria-hidden": "true" }, following()?.counts ? "?" : counts[seat]),
      h("span", { class: "unseen" }, `${tiles}. ${player.opened ? _("Opened") : _("Not opened")}`),
      !player.opened && h("span", { class: "unopened", title: _("Not opened") }, icon("locked")),
    );
  }
  const heap = h("span", { class: "heap", "aria-hidden": "true", "data-empty": !pile });
  setChildren(byId("pile"), heap, h("span", {}, _("Pile")), h("b", {}, pile));
}

/**
 * What takes the place of the table and the turn's buttons, if anything does.
 * @type {(game: Api.GameState) => [name: string, scene: unknown, buttons: unknown]}
 */
function interlude(game) {
  const { ending, question } = game;
  const refusal = standingRefusal();
  const guessed = countsToShow(following()?.counts);
  if (guessed) return ["question", ...countingView(game, guessed)];
  if (question?.aside) {
    const faces = choicesView(question.choices ?? [], (reply) => reported(answer)(question, reply));
    const face = question.seat != null && avatar(game.players[question.seat], "huge");
    const about = face && h("div", { class: "row centred" }, face);
    return ["question", about || exhibitsView(question.exhibits ?? []), faces];
  }
  if (ending) return ["ending", endingView(game, ending), endingButtons(game, ending)];
  if (refusal?.message) return ["refusal", faultsView(refusal), waysOn(refusal)];
  return ["", null, null];
}

/** @param {Api.GameState} game */
export function showBoard(game) {
  const { players, pile, ending, question } = game;
  const [seat, refusal, counts] = [actor(), standingRefusal(), racks()];
  const guessed = countsToShow(following()?.counts);
  const offer = view.reading && boxOffer(view.reading);
  if (view.reading && differs("offer", offer?.textContent)) setChildren(byId("offer"), offer);
  byId("whose").textContent = heading(game);
  if (differs("seats", players, seat, pile, game.winners, counts, !guessed))
    showSeats(game, counts);
  const drawer = waiting() ?? seat;
  if (differs("buttons", players[seat].picture, players[drawer].picture, pile > 0)) {
    /** @type {(who: number, picture: string) => HTMLElement} */
    const sign = (who, picture) => h("span", { class: "row" }, avatar(players[who]), icon(picture));
    setChildren(byId("done"), sign(seat, "valid"), _("Done"));
    setChildren(
      byId("draw"),
      sign(drawer, pile ? "draw" : "skip"),
      pile ? _("I drew a tile") : _("I pass"),
    );
  }
  if (differs("interlude", refusal, ending, question?.aside && question, guessed)) {
    const [name, scene, buttons] = interlude(game);
    const hadFocus = byId("ways").contains(document.activeElement);
    byId("stage").dataset.interlude = name;
    setChildren(byId("interlude"), scene);
    setChildren(byId("ways"), buttons);
    if (hadFocus) byId("whose").focus();
  }
  const marked = following()?.refused ?? (refusal?.message && refusal);
  if (differs("marks", marked)) setChildren(marks, marked ? marksView(marked) : null);
  byId("stage").toggleAttribute("data-following", Boolean(following()));
  const [table, played] = game.laid == null ? [game.table, game.last?.played] : [game.laid, []];
  if (differs("table", table, played)) {
    setChildren(byId("table"), setsView(fromText(table), { played }));
    fitTable();
  }
}
