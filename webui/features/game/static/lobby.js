// @ts-check
// The home page: the players' faces, and one big button.

import { post } from "/static/common/js/api.js";
import { byId } from "/static/common/js/by-id.js";
import { loadChildren } from "/static/common/js/children.js";
import { button, setChildren } from "/static/common/js/dom.js";
import { exampleButton } from "/static/common/js/example.js";
import { facts } from "/static/common/js/facts.js";
import { pageTools } from "/static/common/js/grown-ups.js";
import { deviceMemory, FILMS, OWN_GAME } from "/static/common/js/memory.js";
import { showNotice } from "/static/common/js/notice.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";
import { say } from "/static/common/js/speech.js";
import { Faces } from "./faces.js";
import { askHowItStands } from "./joining.js";
import { loadGames, pastGamesView } from "./past-games.js";

const FEWEST = 2;
const SAME_SITTING_S = 6 * 3600; // by the next evening, the tiles are back in their box

let faces = new Faces([], undefined, [], () => {});
/** The game that this device showed last. @type {Api.GameState | undefined} */
let own;

/** What the big button does with these faces. */
function plan() {
  if (!own || !faces.areAsLastTime) return "new";
  const recent = Date.now() / 1000 - (own.changed ?? 0) < SAME_SITTING_S;
  return recent && !own.ending && own.turn > 0 ? "carry" : "again";
}

function showPlan() {
  const labels = { new: _("Let's play!"), carry: _("Carry on"), again: _("Play again") };
  byId("plan").textContent = labels[plan()];
}

/** Says so if too few or too many faces are chosen. */
function havePlayers() {
  const [{ most }, count] = [facts.boxes[settings().rules], faces.chosen.length];
  if (count >= FEWEST && count <= most) return true;
  const many = _("This box is for {least} to {most} players.", { least: FEWEST, most });
  const message = count < FEWEST ? _("First tap the faces of those who play.") : many;
  showNotice(message);
  say(message);
  return false;
}

let starting = false;
const start = reported(async (/** @type {Partial<Api.NewGame> | undefined} */ underWay) => {
  if (starting || !havePlayers()) return;
  starting = true;
  try {
    const fields = { ...settings(), ...(await faces.players()), ...(underWay ?? { deal: true }) };
    const path = plan() === "new" || underWay ? "/api/games" : `/api/games/${own?.id}/again`;
    const { id } = plan() === "carry" && !underWay ? own : await post(path, fields);
    // A device that has never been asked is the camera, unless a phone is waiting to be.
    const { camera } = await post("/api/live/table", { device: "home" });
    if (camera || deviceMemory.read(FILMS) === null) deviceMemory.write(FILMS, !camera);
    location.assign(`/games/${id}`);
  } finally {
    starting = false;
  }
});

const join = reported(async () => {
  const underWay = havePlayers() && (await askHowItStands(faces.chosen));
  if (underWay) await start(underWay);
});

const load = reported(async () => {
  /** @type {[Api.GameList, Api.Profile[]]} */
  const [list, children] = await Promise.all([loadGames(), loadChildren()]);
  own = list.games.find(({ id }) => id === deviceMemory.read(OWN_GAME));
  const others = list.games.filter((game) => game !== own && game.on_a_screen && !game.ending);
  const busy = others.flatMap(({ players }) => players.map(({ child }) => child));
  faces = new Faces(children, own, busy, showPlan);
  setChildren(byId("faces"), faces.element);
  setChildren(byId("past"), pastGamesView(list, load));
  byId("games").hidden = byId("past").childElementCount === 0;
  byId("newcomer").hidden = list.games.length > 0;
  if (others.length > 0) byId("games").setAttribute("open", "");
  showPlan();
});

pageTools.push((close) =>
  button(_("Join a game under way"), { icon: "tiles", onclick: () => [close(), join()] }),
);
byId("newcomer").append(exampleButton("big beckoning"));
byId("play").addEventListener("click", () => start());
// Also when the browser's Back button restores this page as it was left.
addEventListener("pageshow", load);
