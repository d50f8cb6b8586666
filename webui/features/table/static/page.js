// @ts-check
// The Check screen: point, photograph or choose a picture. Back goes back one view.

import { byId } from "/static/common/js/by-id.js";
import { sentToFilm } from "/static/common/js/camera/view.js";
import { h } from "/static/common/js/dom.js";
import { tabMemory } from "/static/common/js/memory.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { acceptDroppedPhotos, choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { badge, tileRow } from "/static/common/js/tile.js";
import { addPhoto, compareWith, showComparison } from "./compare.js";
import { createLive } from "./live.js";
import { addSet, asSide, catchUpWithBox, layOut, restorePhoto, showReading } from "./photo.js";
import { readAskingAboutRacks } from "./reading.js";
import { isShown, showView } from "./views.js";

/** @typedef {import("./views.js").View} View */

/** The view to come back to from another page. */
const LAST_VIEW = "view.1";

const live = createLive(
  () => isShown("start") && goTo("live"),
  async () => read(await choosePhoto({ capture: true })),
);
/** Counts what was begun, so that a slow answer cannot replace a later one. */
let attempts = 0;

/** @returns {View} */
const current = () => history.state ?? "start";

/** @param {View} view */
function enter(view) {
  if (view !== current()) history.pushState(view, "");
  tabMemory.write(LAST_VIEW, view);
  if (view !== "live") live.view.feed.camera.stop();
  showView(view);
}

/** @param {View} view */
async function goTo(view) {
  attempts += 1;
  if (view === "result" && !(await restorePhoto())) return enter("start");
  enter(view);
  if (view === "compare") showComparison();
  if (view === "live") live.catchUp();
}

/**
 * On a failure, what was on the page comes back.
 * @param {Blob | undefined | Promise<Blob>} source
 */
async function read(source) {
  attempts += 1;
  const attempt = attempts;
  try {
    const photo = await source;
    if (!photo) return;
    clearNotice();
    showView("looking");
    const [reading, racks] = await readAskingAboutRacks(photo);
    if (attempt !== attempts) return;
    await showReading(reading, racks, photo);
    enter("result");
    catchUpWithBox();
  } catch (error) {
    if (attempt !== attempts) return;
    showView(current());
    showNotice(/** @type {Error} */ (error).message);
  }
}

/** @param {HTMLElement} button */
async function sampleFile({ dataset: { sample = "" } }) {
  const response = await fetch(`/samples/${sample}`).catch(() => {
    throw new Error(_("I cannot reach the referee. Is it still running on the computer?"));
  });
  return new File([await response.blob()], sample);
}

/** @type {Record<string, () => unknown>} */
const actions = {
  film() {
    goTo("live");
    if (live.view.state.camera !== "other") live.view.film();
  },
  take: async () => read(await takePhoto()),
  choose: async () => read(await choosePhoto()),
  async lay() {
    await layOut();
    enter("result");
    addSet();
  },
  compareThis() {
    enter("compare");
    compareWith(asSide());
  },
  back: () => history.back(),
};

/** @param {View} view */
async function comeTo(view) {
  await goTo(view);
  if (view === "live") live.view.resume();
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-do], [data-sample]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.do) actions[button.dataset.do]();
  else read(sampleFile(button));
});
acceptDroppedPhotos((/** @type {Blob} */ photo) => (isShown("compare") ? addPhoto : read)(photo));
addEventListener("popstate", () => {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
  comeTo(current());
});

/** @param {string[]} codes */
const example = (codes) => h("div", { class: "row" }, tileRow(codes), badge("valid"));
byId("show").append(example(["R3", "R4", "J"]), example(["B7", "G7", "Y7"]));
byId("hop").append(tileRow(["R1", "B2", "G3"]));

const asked = sentToFilm || location.pathname === "/live" ? "live" : undefined;
const first = history.state ?? asked ?? tabMemory.read(LAST_VIEW) ?? "start";
history.replaceState(history.state, "", `/check${location.search}`);
comeTo(first);
