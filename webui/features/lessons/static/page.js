// The Learn tab: choose a child, choose a lesson, do it.

import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { say } from "/static/common/js/speech.js";
import { facts } from "/static/common/js/facts.js";
import { addChild, choose, chosenAmong, faceButton, loadChildren } from "/static/common/js/children.js";
import { emblem, starsView } from "/static/common/js/emblems.js";
import { closeStage } from "/static/common/js/stage.js";
import { runLesson } from "./lesson.js";
import { pauseWatching } from "/static/common/js/privacy.js";
import { LessonCamera } from "./real-tiles.js";

const REAL_TILES = "real-tiles.1";

const byId = (id) => document.getElementById(id);
const realTiles = byId("real-tiles");

let children = [];
let camera = null;
let resumeWatching = null;

function showView(name) {
  for (const id of ["who", "map", "lesson"]) byId(id).hidden = id !== name;
  byId("more").hidden = name === "lesson";
  if (name !== "lesson") closeStage(byId("lesson"));
  if (!document.querySelector("dialog[open]")) byId(name).querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showWho({ adding = !children.length } = {}) {
  const free = facts.pictures.filter((picture) => !children.some((child) => child.picture === picture));
  async function pick(chosen) {
    byId("faces").inert = true; // a double tap must not make two children
    try {
      choose(await chosen);
      clearNotice();
      await showStart();
    } catch (error) {
      showNotice(error.message);
    }
    byId("faces").inert = false;
  }
  const newcomers = (free.length ? free : facts.pictures).map((picture) => faceButton({ picture }, () => pick(addChild(picture, children))));
  const known = children.map((child) => faceButton(child, () => pick(child)));
  const add = button(_("Someone new"), { icon: "plus", kind: "face", onclick: () => showWho({ adding: true }) });
  const back = children.length > 0 && button(_("Back"), { icon: "back", kind: "face", onclick: () => showWho() });
  setChildren(byId("faces"), adding ? [newcomers, back] : [known, add]);
  showView("who");
  say(adding ? _("Pick an animal for yourself.") : _("Who is learning? Tap your animal."));
}

function showMap(child) {
  const next = facts.lessons.find(({ name }) => !child?.stars[name]);
  const cards = facts.lessons.map(({ name, title }) =>
    h(
      "button",
      { type: "button", class: `button lesson-card ${name === next?.name ? "primary beckoning" : ""}`, onclick: () => startLesson(name, child) },
      emblem(name),
      h("span", {}, title),
      starsView(child?.stars[name]),
    ),
  );
  setChildren(byId("lessons"), cards);
  setChildren(byId("me"), child && faceButton(child, () => showWho(), icon("undo")));
  showView("map");
  say(next ? _("Pick a lesson. The yellow one is next.") : _("Pick a lesson."));
}

async function showStart() {
  camera?.stop();
  resumeWatching?.();
  try {
    children = await loadChildren();
  } catch (error) {
    // Without the stored stars, there is still a lot to learn.
    showNotice(error.message);
    return showMap();
  }
  const child = chosenAmong(children);
  return child ? showMap(child) : showWho();
}

async function startLesson(name, child) {
  if (history.state === "lesson") return;
  clearNotice();
  history.pushState("lesson", "");
  showView("lesson");
  resumeWatching = pauseWatching();
  camera = realTiles.checked ? new LessonCamera() : null;
  try {
    await runLesson(byId("lesson"), name, { fields: { ...settings(), child: child?.id }, camera, onLeave: leave });
  } catch (error) {
    showNotice(error.message);
  }
  leave();
}

function leave() {
  if (history.state === "lesson") history.back();
}

/** A lesson cannot be resumed, so the history never rests on one. */
function followHistory() {
  history.replaceState(null, "");
  showStart();
}

realTiles.checked = deviceMemory.read(REAL_TILES) === true;
byId("ways").addEventListener("change", () => {
  deviceMemory.write(REAL_TILES, realTiles.checked);
  say(realTiles.checked ? _("With real tiles") : _("On the screen"));
});
addEventListener("popstate", followHistory);
onSettingsChange(() => byId("map").hidden || showStart());
followHistory();
