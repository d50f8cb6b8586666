// @ts-check
// How the game stands: whose turn it is, the counts, the table, and the buttons that fit.

import { byId } from "/static/common/js/by-id.js";
import { createDiffers } from "/static/common/js/changes.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { setsView } from "/static/common/js/evidence.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { fromText } from "/static/common/js/table-edits.js";
import { hasPicture, view } from "./camera.js";
import { countingView, countsToShow } from "./counting.js";
import { dealView } from "./deal.js";
import { endingButtons, endingView } from "./ending.js";
import {
  actor,
  following,
  heading,
  needsTaps,
  racks,
  standingRefusal,
  waiting,
} from "./following.js";
import { boxOffer } from "./other-box.js";
import { upsetView } from "./put-back.js";
import { answer, choicesView, exhibitsView } from "./question.js";
import { faultsView, marksView, waysOn } from "./refusal.js";
import { placeSeats, showSeats } from "./seats.js";

const WIDEST_TILE_PX = 72;
const NARROWEST_TILE_PX = 20;
const SHRINK = 0.92;

const [stage, marks] = [byId("stage"), h("div")];
const differs = createDiffers();

view.screen.append(marks);
new ResizeObserver(fitTable).observe(byId("table"));

/** Makes the tiles on the felt as large as will fit. */
function fitTable() {
  const felt = byId("table");
  for (let width = WIDEST_TILE_PX; width >= NARROWEST_TILE_PX; width *= SHRINK) {
    felt.style.setProperty("--tile", `${Math.floor(width)}px`);
    if (felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth) return;
  }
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
  if (game.upset || following()?.upset) return ["question", ...upsetView(game)];
  if (view.state.deal) return ["deal", ...dealView(game, view.state.deal)];
  if (refusal?.message) return ["refusal", faultsView(refusal), waysOn(refusal)];
  const player = game.players[actor()];
  const whose = h("p", { class: "whose", "aria-hidden": "true" }, avatar(player), nameView(player));
  return ["", hasPicture() && whose, null];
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
  const scene = [view.state.deal, game.options, game.upset, following()?.upset];
  const face = hasPicture() && !ending && !refusal && !guessed && players[seat].picture;
  if (differs("interlude", refusal, ending, question?.aside && question, guessed, scene, face)) {
    const [name, scene, buttons] = interlude(game);
    const hadFocus = byId("ways").contains(document.activeElement);
    stage.dataset.interlude = name;
    setChildren(byId("interlude"), scene);
    setChildren(byId("ways"), buttons);
    if (hadFocus) byId("whose").focus();
  }
  const isRing = hasPicture() && ["", "refusal", "deal"].includes(stage.dataset.interlude ?? "");
  if (differs("ring", isRing)) {
    stage.toggleAttribute("data-ring", isRing);
    (isRing ? view.screen : byId("row")).append(byId("seats"));
  }
  placeSeats(view.state.seats);
  const marked = following()?.refused ?? (refusal?.message && refusal);
  if (differs("marks", marked)) setChildren(marks, marked ? marksView(marked) : null);
  stage.toggleAttribute("data-following", Boolean(following()));
  stage.toggleAttribute("data-taps", needsTaps());
  const [table, played] = game.laid == null ? [game.table, game.last?.played] : [game.laid, []];
  if (differs("table", table, played)) {
    setChildren(byId("table"), setsView(fromText(table), { played }));
    fitTable();
  }
}
