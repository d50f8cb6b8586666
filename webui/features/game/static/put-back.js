// @ts-check
// How to get the table back as it was when the turn began.

import { get } from "/static/common/js/api.js";
import { ask, holdButton } from "/static/common/js/asking.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { setsView, sideView } from "/static/common/js/evidence.js";
import { backs } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { fromText } from "/static/common/js/table-edits.js";
import { tileRow, tileView } from "/static/common/js/tile.js";
import { onCamera, view } from "./camera.js";
import { resetLaidTiles } from "./laid-tiles.js";
import { change, currentGame, gamePath, playAgain } from "./state.js";
import { tap } from "./taps.js";

/** @param {Api.PutBackStep} step */
function stepView({ tile, to, set, message }) {
  const target = to
    ? set.map((code, place) => tileView(code, { "aria-current": String(place === to[1]) }))
    : backs(4);
  const move = [
    tileRow([tile], "small"),
    icon("next"),
    h("span", { class: "tiles small" }, target),
  ];
  return h(
    "li",
    { class: "row" },
    h("span", { class: "row", "aria-hidden": "true" }, move),
    h("span", { class: "soft" }, message),
  );
}

/** @type {(sets: {tiles: {tile: string}[]}[]) => string} */
const gist = (sets) => String(sets.map(({ tiles }) => tiles.map(({ tile }) => tile).sort()).sort());
let seenBack = 0;

// The camera sees for itself that the last step has been made.
onCamera(() => {
  const [{ refusal, table, revision }, { reading, camera }] = [currentGame(), view.state];
  if (!refusal?.message || camera !== "mine" || !reading || seenBack === revision) return;
  if (gist(reading.sets) !== gist(fromText(table))) return;
  seenBack = revision;
  reported(change)("/refusal", { action: "put_back" });
});

/** For a table that has been swept. @type {(game: Api.GameState) => [unknown, unknown]} */
export const upsetView = ({ table }) => [
  h("div", { class: "felt" }, setsView(fromText(table))),
  [
    button(_("Build it again"), { icon: "tiles", kind: "primary", onclick: showPutBack }),
    holdButton(_("It is right as it lies"), () => tap("allow_table")),
    holdButton(_("Start anew"), reported(playAgain), { icon: "once-more" }),
  ],
];

/** Shows the table as the turn began and, after a refused move, each tile to move. */
export const showPutBack = reported(async () => {
  const { refusal, upset } = currentGame();
  const steps = (!upset && refusal?.verdict.put_back) || [];
  const before = await get(gamePath("/table"));
  const title = _("Put the table back like this");
  const done = await ask(title, (/** @type {(done: boolean) => void} */ close) => [
    sideView(null, before),
    steps.length > 0 && h("ol", { class: "steps" }, steps.map(stepView)),
    button(_("It is back"), { icon: "valid", kind: "primary", onclick: () => close(true) }),
  ]);
  if (!done || !refusal) return;
  await change("/refusal", { action: "put_back" });
  resetLaidTiles();
});
