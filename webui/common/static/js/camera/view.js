// @ts-check
// A live table for any page: the picture, the coach, what went wrong, and the tools for grown-ups.

import { post } from "../api.js";
import { createDiffers } from "../changes.js";
import { button, h, icon, setChildren } from "../dom.js";
import { deviceMemory, FILMS } from "../memory.js";
import { reported } from "../reported.js";
import { _ } from "../sentences.js";
import { settings } from "../settings.js";
import { markArea } from "./area.js";
import { coachView, guide } from "./coach.js";
import { cureView } from "./cure.js";
import { Feed } from "./feed.js";
import { areaOf, isTurned, setArea } from "./own-area.js";
import { createRacksView } from "./racks.js";
import { Screen } from "./screen.js";

/** Whether this page was opened to be the camera, as a phone's is after pairing. */
export const sentToFilm = new URLSearchParams(location.search).has("camera");

document.head.append(h("link", { rel: "stylesheet", href: "/static/common/css/camera.css" }));

/**
 * @typedef {object} Given
 * @property {string} [path] All pages with one path share a camera.
 * @property {boolean} [ownTiles] It films one child's tiles, and does not become a game's camera.
 * @property {() => object} [options] To send with every call.
 * @property {() => import("./own-area.js").Area | null} [area] One that is stored with the game.
 * @property {(state: Api.LiveState) => Api.Judgement | null | undefined} [judged] What to mark.
 * @property {(state: Api.LiveState) => unknown} [placing] Whether the camera is being placed.
 * @property {(state: Api.LiveState) => void} onState Follows each answer.
 * @property {(set: number, place: number) => void} [onTile] Makes tiles tappable.
 * @property {() => void} [onPhoto] Is offered when there is no live picture.
 */

export class LiveView {
  #guide = guide();
  #coach = h("div");
  #cure = h("div");
  #tips = h("div", { role: "status" });
  #start = h("div", { class: "row centred live-start" });
  #racks = createRacksView((id, isRack) => this.#tellRack(id, isRack));
  #differs = createDiffers();
  /** @type {string[]} */
  #advice = [];
  #resuming = false;
  #mirrored = false;
  #screen;
  #given;

  /** @param {Given} given */
  constructor(given) {
    const { path = "/api/live/table", options = settings } = given;
    this.#given = given;
    this.feed = new Feed(path, { options, area: () => this.#area, onChange: () => this.#show() });
    this.#screen = new Screen(this.feed, given.onTile);
    /** @type {HTMLElement} */
    this.screen = this.#screen.element;
    this.screen.append(this.#racks.panes, this.#cure, this.#racks.question, this.#coach);
    const parts = [this.#guide, this.screen, this.#tips, this.#start];
    /** @type {HTMLElement} */
    this.element = h("div", { class: "stack live" }, parts);
    new ResizeObserver(() => {
      this.element.style.setProperty("--room", `${this.element.clientHeight}px`);
    }).observe(this.element);
    this.#draw();
  }

  get state() {
    return this.feed.state;
  }

  /** The reading of the table while it is at rest, else null. */
  get reading() {
    return this.feed.paused ? null : this.state.reading;
  }

  /** Makes this device the table's camera, in the place of any other. */
  film() {
    if (!this.#given.ownTiles) deviceMemory.write(FILMS, true);
    this.feed.film();
    this.#draw();
  }

  /** Starts this device's camera if it was sent to film, or filmed last time and no other does. */
  resume() {
    if (sentToFilm) this.film();
    else this.#resuming = deviceMemory.read(FILMS) === true;
  }

  /** The buttons for grown-ups. @param {() => void} close Closes their dialog. */
  tools(close) {
    const [{ camera }, own, { racks = [] }] = [this.feed, this.#filming, this.state];
    /** @type {(label: string, name: string, action: () => unknown) => unknown} */
    const tool = (label, name, action) =>
      button(label, { icon: name, onclick: () => [close(), reported(action)()] });
    const stop = () => [deviceMemory.write(FILMS, false), camera.stop()];
    return [
      !own && tool(_("Use this camera"), "live", () => this.film()),
      own && camera.choices.length > 1 && tool(_("Other camera"), "swap", () => camera.next()),
      own && tool(_("Mark the play area"), "corners", () => this.#markArea()),
      racks.length > 0 &&
        tool(_("That is no rack: show it"), "unlocked", () => this.#racks.doubt(racks)),
      own && tool(_("Stop the camera"), "live-off", stop),
    ];
  }

  get #filming() {
    return Boolean(this.feed.camera.wanted && !this.feed.camera.trouble);
  }

  get #area() {
    return (this.#filming && areaOf(this.feed.camera)) || (this.#given.area?.() ?? null);
  }

  async #markArea() {
    const area = await markArea(await this.feed.frames.jpeg(null), this.#area);
    if (area === undefined) return;
    setArea(this.feed.camera, area);
    if (this.#given.area?.()) await post(this.feed.path.replace(/live$/, "area"), { area: null });
  }

  /** @type {(id: number, isRack: boolean) => unknown} */
  #tellRack = (id, is_rack) => reported(post)(`${this.feed.path}/racks`, { id, is_rack });

  #show() {
    const other = this.state.camera === "other";
    // From then on, the next game waits for that device too.
    if (other && !this.feed.camera.wanted && this.#differs("other", other)) {
      deviceMemory.write(FILMS, false);
    }
    if (this.#resuming && !this.feed.trouble) {
      this.#resuming = false;
      if (!other && !this.element.closest("[hidden]")) this.film();
    }
    this.#draw();
    this.#given.onState(this.state);
  }

  #draw() {
    const [{ state }, { camera, trouble }] = [this, this.feed];
    const picture = this.#filming || state.camera === "other";
    if (picture) this.#mirrored = !this.#filming;
    const gone =
      this.#mirrored && _("The camera has gone. Wake the phone, or start a camera here.");
    const turned = camera.running && isTurned(camera);
    const problem =
      trouble ??
      (turned ? _("The camera has been turned. Turn it back, or mark the play area again.") : "");
    const missing = !picture && (camera.trouble ?? gone);
    const checks = this.#given.placing?.(state) ? (state.coach ?? []) : [];
    const cures = checks.flatMap(({ good, message }) => (good === false ? [message] : []));
    // Advice waits for the table to rest, or the page would jump with each hand.
    if (state.activity !== "moving") this.#advice = [...new Set([...state.tips, ...cures])];
    const tips = problem || missing ? [problem || missing] : this.#advice;

    this.#guide.hidden = this.#start.hidden = picture;
    this.screen.hidden = !picture;
    this.#screen.show({ area: this.#area, verdict: this.#given.judged?.(state) });
    this.#racks.show(state);
    if (this.#differs("cure", state.cure)) {
      setChildren(this.#cure, state.cure && state.size && cureView(state.cure, state.size));
    }
    if (this.#differs("coach", checks)) setChildren(this.#coach, coachView(checks));
    if (this.#differs("tips", tips)) {
      const lines = tips.map((tip) => h("p", { class: "live-tip" }, icon("bulb"), tip));
      setChildren(this.#tips, lines);
    }
    if (this.#differs("start", Boolean(camera.trouble))) this.#drawStart();
  }

  #drawStart() {
    const [{ camera }, { onPhoto }] = [this.feed, this.#given];
    const focused = this.#start.contains(document.activeElement);
    const phone = h("a", { class: "button", href: "/phone" }, icon("phone-pair"), _("Use a phone"));
    const label = camera.trouble ? _("Try any camera") : _("Start the camera");
    const onclick = () => [camera.trouble && camera.forget(), this.film()];
    setChildren(
      this.#start,
      button(label, { icon: "live", onclick }),
      camera.trouble && onPhoto && button(_("Take a photo"), { icon: "camera", onclick: onPhoto }),
      location.protocol === "http:" && phone, // phones are paired on the computer
    );
    if (focused) this.#start.firstChild.focus();
  }
}
