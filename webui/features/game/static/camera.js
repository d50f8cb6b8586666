// @ts-check
// The game's live picture: this device's camera, or a mirror of the one that films.

import { Feed } from "/static/common/js/camera/feed.js";
import { Screen } from "/static/common/js/camera/screen.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { _ } from "/static/common/js/sentences.js";
import { byId, currentGame, gamePath } from "./state.js";

const FILMS = "films.1";

/** Whether this page was opened to be the camera, as a phone's is after pairing. */
const sentToFilm = new URLSearchParams(location.search).has("camera");
const isComputer = location.protocol === "http:";

/** @type {(() => void)[]} */
const listeners = [];
let resuming = deviceMemory.read(FILMS) === true;
let mirrored = false;
let offered = "";

export const feed = new Feed(gamePath("/live"), {
  options: () => ({}), // the server knows the game's
  area: () => currentGame().area,
  onChange,
});
export const screen = new Screen(feed);

const filming = () => feed.camera.wanted && !feed.camera.trouble;

/** @type {() => boolean} */
export const hasPicture = () => filming() || feed.state.camera === "other";

/** @param {() => void} listener Follows every answer of the live table. */
export const onCamera = (listener) => listeners.push(listener);

/** @returns {string} Why there is no live picture although one is wanted, or what would help it. */
export function cameraTrouble() {
  if (hasPicture()) return "";
  const gone = _("The camera has gone. Wake the phone, or start a camera here.");
  return feed.camera.trouble ?? (mirrored ? gone : "");
}

function film() {
  deviceMemory.write(FILMS, true);
  feed.film();
}

function stop() {
  deviceMemory.write(FILMS, false);
  feed.camera.stop();
}

const phoneLink = () =>
  isComputer && h("a", { class: "button", href: "/phone" }, icon("phone-pair"), _("Use a phone"));

/** @param {(label: string, icon: string, action: () => void) => HTMLElement} item */
export const cameraItems = (item) => [
  filming()
    ? item(_("Stop the camera"), "live-off", stop)
    : item(_("Use this camera"), "live", film),
  filming() &&
    feed.camera.choices.length > 1 &&
    item(_("Other camera"), "live-switch", () => feed.camera.next()),
  phoneLink(),
];

function offerCamera() {
  const label = feed.camera.trouble ? _("Try again") : _("Start the camera");
  if (label === offered) return;
  offered = label;
  setChildren(byId("no-camera"), button(label, { icon: "live", onclick: film }), phoneLink());
}

function onChange() {
  const { state, trouble } = feed;
  const { area, ending } = currentGame();
  if (resuming && !trouble) {
    resuming = false;
    if (state.camera !== "other" && byId("stage").dataset.source === "live") film();
  }
  if (sentToFilm && ending && state.shown && state.shown !== location.pathname) {
    location.replace(`${state.shown}?camera`);
  }
  if (hasPicture()) mirrored = !filming();
  byId("stage").toggleAttribute("data-picture", hasPicture());
  screen.show({ area, marks: false });
  offerCamera();
  for (const listener of listeners) listener();
}

export function startCamera() {
  const holder = byId("picture");
  holder.append(screen.element);
  const fit = () => holder.style.setProperty("--tallest", `${holder.clientHeight}px`);
  new ResizeObserver(fit).observe(holder);
  offerCamera();
  if (sentToFilm) film();
}
