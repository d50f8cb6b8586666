// @ts-check
// The start of a game: point the camera at the table, tap the players' faces, play.

import { post } from "/static/common/js/api.js";
import { byId } from "/static/common/js/by-id.js";
import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";
import { loadChildren } from "/static/common/js/children.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { showNotice } from "/static/common/js/notice.js";
import { offerView } from "/static/common/js/offers.js";
import { openGame, playButton } from "/static/common/js/play-button.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { boxOf, onSettingsChange, settings } from "/static/common/js/settings.js";
import { settingsForm } from "/static/common/js/settings-form.js";
import { say } from "/static/common/js/speech.js";
import { JOKER, tileRow } from "/static/common/js/tile.js";
import { Faces } from "./faces.js";
import { joiningSteps } from "./joining.js";
import { loadGames, pastGamesView } from "./past-games.js";
import { walkThrough } from "./steps.js";

const FEWEST = 2;
const SMALL = "kids-small";

const view = new LiveView({
  marks: false,
  onTable: (reading) => setChildren(byId("offer"), offerView(reading)),
  onState({ shown }) {
    if (sentToFilm && shown?.startsWith("/games/")) location.replace(`${shown}?camera`);
  },
});
let faces = new Faces([], undefined, showPlayers);

function showPlayers() {
  const [first] = faces.chosen;
  const starts = first && _("{name} starts!", { name: first.given || first.name });
  byId("starter").textContent = starts ?? _("Tap who starts, then the others in turn.");
}

/** Which tiles to take out of a whole box. */
function showBox() {
  const { inks, highest } = boxOf(settings());
  const numbers = Array.from({ length: highest }, (_item, index) => index + 1);
  const rows = [...inks.map((ink) => numbers.map((number) => ink + number)), [JOKER, JOKER]];
  const tiles = rows.map((row) => tileRow(row));
  setChildren(
    byId("box"),
    settings().rules === SMALL && [
      h("p", {}, _("Take one tile of each number in each colour, and both jokers.")),
      h("div", { class: "felt small-box", "aria-hidden": "true" }, tiles),
    ],
  );
  byId("offer").replaceChildren();
}

/** Says so if too few or too many faces are chosen. */
function havePlayers() {
  const { most } = facts.boxes[settings().rules];
  const count = faces.chosen.length;
  if (count >= FEWEST && count <= most) return true;
  const message =
    count < FEWEST
      ? _("First tap the faces of those who play.")
      : _("This box is for {least} to {most} players.", { least: FEWEST, most });
  showNotice(message);
  say(message);
  return false;
}

let starting = false;
const start = reported(async (/** @type {Partial<Api.NewGame>} */ fields = {}) => {
  if (starting || !havePlayers()) return;
  starting = true;
  try {
    const game = await post("/api/games", { ...settings(), ...(await faces.players()), ...fields });
    openGame(game, view.state.camera === "other");
  } finally {
    starting = false;
  }
});

async function showGrownUps() {
  const joins = await openDialog(
    _("For grown-ups"),
    (/** @type {(j: boolean) => void} */ close) => [
      faces.nameFields(),
      settingsForm(),
      view.grownUps,
      button(_("Join a game under way"), { icon: "tiles", onclick: () => close(true) }),
      button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close(false) }),
    ],
  );
  showPlayers();
  if (!joins || !havePlayers()) return;
  const players = faces.chosen.map((face) => ({ ...face, name: face.given || face.name }));
  walkThrough(joiningSteps(players, () => view.reading, start));
}

const load = reported(async () => {
  /** @type {[Api.GameList, Api.Profile[]]} */
  const [list, children] = await Promise.all([loadGames(), loadChildren()]);
  const { games } = list;
  faces = new Faces(children, games[0], showPlayers);
  setChildren(byId("faces"), faces.element);
  setChildren(byId("again"), games.length > 0 && playButton(games[0]));
  setChildren(byId("past"), pastGamesView(list, load));
  showPlayers();
});

byId("camera").prepend(view.element);
view.resume();
byId("play").addEventListener("click", () => start());
byId("grown-ups").addEventListener("click", showGrownUps);
onSettingsChange(showBox);
showBox();
// Also when the browser's Back button restores this page as it was left.
addEventListener("pageshow", load);
