// @ts-check
// The Learn tab: choose a child, and then a game, puzzles or a lesson.

import { post } from "/static/common/js/api.js";
import { byId } from "/static/common/js/by-id.js";
import { TileCamera } from "/static/common/js/camera/tile-camera.js";
import { character } from "/static/common/js/character.js";
import {
  addChild,
  choose,
  chosenAmong,
  faceButton,
  loadChildren,
} from "/static/common/js/children.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { emblem, starsView, sticker } from "/static/common/js/emblems.js";
import { exampleButton } from "/static/common/js/example.js";
import { facts } from "/static/common/js/facts.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { avatar } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { say, speakTo } from "/static/common/js/speech.js";
import { closeStage, openStage } from "/static/common/js/stage.js";
import { runLesson } from "./lesson.js";
import { levelView, runPuzzles } from "./puzzles.js";

const REAL_TILES = "real-tiles.1";
const NEWCOMERS = 8; // more animals than this are too many to choose from

/** @typedef {{name: Api.Lesson, title: string}} Listed */

const realTiles = /** @type {HTMLInputElement} */ (byId("real-tiles"));
/** @type {Listed[]} */
const lessons = facts.lessons;

/** @type {Api.Profile[]} */
let children = [];
/** @type {TileCamera | null} */
let camera = null;
/** What was earned last, on its way to the server. @type {Promise<unknown>} */
let storing = Promise.resolve();

/** @param {"who" | "map" | "lesson"} name */
function showView(name) {
  for (const id of ["who", "map", "lesson"]) byId(id).hidden = id !== name;
  byId("more").hidden = name === "lesson";
  if (name !== "lesson") closeStage(byId("lesson"));
  if (!document.querySelector("dialog[open]")) {
    byId(name).querySelector("h1")?.focus({ preventScroll: true });
  }
  scrollTo(0, 0);
}

function showWho({ adding = !children.length } = {}) {
  /** @param {Api.Profile | Promise<Api.Profile>} chosen */
  async function pick(chosen) {
    byId("faces").inert = true; // a double tap must not make two children
    await reported(async () => {
      choose(await chosen);
      clearNotice();
      await showStart();
    })();
    byId("faces").inert = false;
  }
  /** @type {string[]} */
  const pictures = facts.pictures;
  const free = pictures.filter((picture) => children.every((child) => child.picture !== picture));
  const newcomers = (free.length ? free : pictures)
    .slice(0, NEWCOMERS)
    .map((picture) => faceButton({ picture }, () => pick(addChild(picture, children))));
  const known = children.map((child) => faceButton(child, () => pick(child)));
  const onclick = () => showWho({ adding: !adding });
  const add = button(_("Someone new"), { icon: "plus", kind: "face", onclick });
  const back = children.length > 0 && button(_("Back"), { icon: "back", kind: "face", onclick });
  setChildren(byId("faces"), adding ? [newcomers, back] : [known, add]);
  showView("who");
  say(adding ? _("Pick an animal for yourself.") : _("Who is learning? Tap your animal."));
}

/** @type {(kind: string, onclick: () => void, ...content: unknown[]) => HTMLElement} */
const choice = (kind, onclick, ...content) =>
  h("button", { type: "button", class: `button lesson-card ${kind}`, onclick }, content);

/** @param {Api.Profile} [child] */
function showMap(child) {
  const next = child ? lessons.find(({ name }) => name === child.next) : lessons[0];
  speakTo([child]);
  const cards = lessons.map((lesson) =>
    choice(
      lesson === next ? "primary beckoning" : "",
      () => startLesson(lesson, child),
      emblem(lesson.name),
      h("span", {}, lesson.title),
      starsView(child?.stars[lesson.name]),
    ),
  );
  const play = choice(
    `wide ${next ? "" : "primary"}`,
    () => location.assign(`/learn/play${realTiles.checked ? "?real" : ""}`),
    h("span", { class: "row friends" }, character("pointing"), child && avatar(child)),
    h("span", {}, _("Play with me")),
  );
  const level = child?.puzzle_level ?? 1;
  const puzzles = choice(
    "wide",
    () => start(_("Puzzles"), child, (room) => runPuzzles(room, level)),
    icon("puzzle", "jigsaw"),
    h("span", {}, _("Puzzles")),
    levelView(level),
  );
  const earned = lessons.filter(({ name }) => child?.stickers.includes(name));
  setChildren(byId("lessons"), child && play, puzzles, cards);
  setChildren(byId("me"), child && faceButton(child, () => showWho(), icon("undo")));
  setChildren(
    byId("album"),
    earned.map(({ name, title }) => sticker(name, title)),
  );
  byId("album").hidden = !earned.length;
  showView("map");
  say(
    next
      ? _("Play with me, do a puzzle, or pick a lesson. The yellow one is next.")
      : _("Play with me, do a puzzle, or pick a lesson."),
  );
}

/** A game's recap links to a lesson for a child. @param {URLSearchParams} [link] */
async function showStart(link) {
  camera?.stop();
  await storing;
  // Without the stored stars, there is still a lot to learn.
  const loaded = await loadChildren().catch((/** @type {Error} */ error) =>
    showNotice(error.message),
  );
  if (!loaded) return showMap();
  children = loaded;
  const linked = children.find(({ id }) => String(id) === link?.get("child"));
  const lesson = lessons.find(({ name }) => name === link?.get("lesson"));
  if (linked) choose(linked);
  if (lesson) return startLesson(lesson, linked);
  const child = chosenAmong(children);
  return child ? showMap(child) : showWho();
}

/** @type {(lesson: Listed, child?: Api.Profile) => Promise<void>} */
const startLesson = ({ name, title }, child) =>
  start(title, child, (room) => runLesson(room, name));

/**
 * @param {string} title
 * @param {Api.Profile | undefined} child
 * @param {(room: import("./task.js").Room) => Promise<void>} run
 */
async function start(title, child, run) {
  if (history.state === "lesson") return;
  clearNotice();
  history.pushState("lesson", "");
  showView("lesson");
  camera = realTiles.checked ? new TileCamera(settings()) : null;
  const stage = openStage(byId("lesson"), title, leave);
  /** @type {import("./task.js").Room["store"]} */
  function store(path, body) {
    const answer = reported(post)(path, body);
    storing = answer;
    return answer;
  }
  speakTo([child]);
  await reported(run)({ stage, camera, store, fields: { ...settings(), child: child?.id } });
  if (stage.scene.isConnected) leave();
}

function leave() {
  if (history.state === "lesson") history.back();
}

/** A lesson cannot be resumed, so the history never rests on one. */
function followHistory() {
  const link = new URLSearchParams(location.search);
  history.replaceState(null, "", location.pathname);
  showStart(link);
}

byId("more").prepend(exampleButton());
realTiles.checked = deviceMemory.read(REAL_TILES) === true;
byId("ways").addEventListener("change", () => {
  deviceMemory.write(REAL_TILES, realTiles.checked);
  say(realTiles.checked ? _("With real tiles") : _("On the screen"));
});
addEventListener("popstate", followHistory);
onSettingsChange(() => byId("map").hidden || showStart());
followHistory();
