// @ts-check
// A live table for any page: the picture, what went wrong, and the tools for grown-ups.

import { post } from "../api.js";
import { createDiffers } from "../changes.js";
import { button, h, icon, setChildren } from "../dom.js";
import { deviceMemory, FILMS } from "../memory.js";
import { heldBack } from "../offers.js";
import { loadPicture } from "../photo-view.js";
import { reported } from "../reported.js";
import { _ } from "../sentences.js";
import { settings } from "../settings.js";
import { markArea } from "./area.js";
import { Feed } from "./feed.js";
import { areaOf, isTurned, setArea } from "./own-area.js";
import { createRacksView } from "./racks.js";
import { Screen } from "./screen.js";
import { CornerTest, guide } from "./setup.js";
import { phoneLink, toolButtons } from "./tools.js";

/** Whether this page was opened to be the camera, as a phone's is after pairing. */
export const sentToFilm = new URLSearchParams(location.search).has("camera");

document.head.append(h("link", { rel: "stylesheet", href: "/static/common/css/camera.css" }));

/**
 * @typedef {object} Given
 * @property {string} [path] All pages with one path share a camera.
 * @property {() => Api.Options} [options]
 * @property {() => object} [fields] More to send with every call.
 * @property {() => import("./own-area.js").Area | null} [area] One that is stored with the game.
 * @property {boolean} [marks] With false, sets are outlined and nothing is said of them.
 * @property {(state: Api.LiveState) => Api.Judgement | null | undefined} [judged] What to mark.
 * @property {(reading: Api.LiveReading) => void} [onTable] Follows each new table at rest.
 * @property {(state: Api.LiveState) => void} [onState] Follows each answer.
 * @property {(set: number, place: number) => void} [onTile] Makes tiles tappable.
 * @property {() => void} [onPhoto] Is offered when there is no live picture.
 */

export class LiveView {
  /** @type {HTMLElement} */
  element = h("div", { class: "stack live" });
  /** For a dialog. @type {HTMLElement} */
  grownUps = h("div", { class: "choices roomy" });
  #guide = guide();
  #trouble = h("div", { role: "status" });
  #start = h("div", { class: "row centred" });
  #racks = createRacksView((id, isRack) => this.#answer([id], isRack));
  #screen;
  #given;
  /** @type {CornerTest | null} */
  #test = null;
  #version = "";
  #differs = createDiffers();
  /** @type {string[]} */
  #advice = [];
  #resuming = false;
  #hadPicture = false;

  /** @param {Given} [given] */
  constructor(given = {}) {
    const { path = "/api/live/table", options = settings, fields } = given;
    this.#given = given;
    this.feed = new Feed(path, {
      options: () => ({ ...options(), ...fields?.() }),
      area: () => this.#area,
      onChange: () => this.#show(),
    });
    this.#screen = new Screen(this.feed, given.onTile);
    this.#screen.element.append(this.#racks.panes, this.#racks.question);
    this.element.append(this.#guide, this.#screen.element, this.#trouble, this.#start);
    this.#draw();
  }

  /** @returns {Api.LiveState} */
  get state() {
    return this.feed.state;
  }

  get testing() {
    return this.#test !== null;
  }

  /** The reading of the table while it is at rest, else null. */
  get reading() {
    return this.testing || this.feed.paused ? null : this.state.reading;
  }

  /** Makes this device the table's camera, in the place of any other. */
  film() {
    deviceMemory.write(FILMS, true);
    this.feed.film();
    this.#draw();
  }

  /** Starts this device's camera if it was sent to film, or filmed last time and no other does. */
  resume() {
    if (sentToFilm) this.film();
    else this.#resuming = deviceMemory.read(FILMS) === true;
  }

  /**
   * While paused, no device films this table or shows it.
   * @param {boolean} paused
   */
  pause(paused) {
    this.feed.paused = paused;
    this.#draw();
  }

  /** Stops the camera and all requests, for good. */
  close() {
    this.feed.close();
  }

  /**
   * Resolves to the picture of a reading that has just come, to cut tiles from; or to null.
   * @param {Api.LiveReading} reading
   */
  picture({ width, height, version }) {
    const url = `${this.feed.path}/frame?${version}`;
    return loadPicture({ url, width, height }).catch(() => null);
  }

  /**
   * Has the latest table be these sets while its tiles lie there. No `onTable` follows.
   * @param {Api.GivenSet[]} sets
   */
  async correct(sets, version = this.#version) {
    const { reading } = await this.feed.correct(version, sets);
    if (reading) this.#version = reading.version;
    return this.#version;
  }

  /** Leaves the test of the corners, as when someone simply begins to play. */
  endTest() {
    this.#test?.marks.remove();
    this.#test?.element.remove();
    this.#test = null;
    this.#draw();
  }

  get #filming() {
    return Boolean(this.feed.camera.wanted && !this.feed.camera.trouble);
  }

  get #area() {
    return (this.#filming && areaOf(this.feed.camera)) || (this.#given.area?.() ?? null);
  }

  #stop() {
    deviceMemory.write(FILMS, false);
    this.feed.camera.stop();
  }

  async #markArea() {
    const area = await markArea(await this.feed.wholePhoto(), this.#area);
    if (area === undefined) return;
    setArea(this.feed.camera, area);
    if (this.#given.area?.()) await post(this.feed.path.replace(/live$/, "area"), { area: null });
  }

  #testCorners() {
    this.#test = new CornerTest(this.#area, () => this.endTest());
    this.#screen.element.append(this.#test.marks);
    this.#screen.element.after(this.#test.element);
    this.#draw();
  }

  /**
   * @param {number[]} ids
   * @param {boolean} isRack
   */
  #answer(ids, isRack) {
    for (const id of ids) reported(post)(`${this.feed.path}/racks`, { id, is_rack: isRack });
  }

  #show() {
    const { state, reading } = this;
    if (this.#resuming && !this.feed.trouble) {
      this.#resuming = false;
      if (state.camera !== "other" && !this.element.closest("[hidden]")) this.film();
    }
    this.#draw();
    if (state.reading) this.#test?.see(state.reading);
    if (reading && reading.version !== this.#version) {
      this.#version = reading.version;
      this.#given.onTable?.(reading);
    }
    this.#given.onState?.(state);
  }

  #draw() {
    const { state } = this;
    const { camera, trouble } = this.feed;
    const picture = this.#filming || state.camera === "other";
    if (picture) this.#hadPicture = !this.#filming;
    const gone =
      this.#hadPicture && _("The camera has gone. Wake the phone, or start a camera here.");
    const problem = trouble ?? (picture ? null : (camera.trouble ?? gone));
    // Advice waits for the table to rest, or the page would jump with each hand.
    if (state.activity !== "moving") this.#advice = state.tips;
    const turned = camera.running && isTurned(camera);
    const note = turned ? [_("The camera has been turned, so I look at the whole picture.")] : [];
    const tips = problem ? [problem] : [...note, ...this.#advice];

    this.#guide.hidden = picture || Boolean(problem);
    this.#screen.element.hidden = !picture;
    if (this.#test) this.#test.element.hidden = !picture;
    this.#screen.show({ area: this.#area, verdict: this.#verdict() });
    this.#racks.show(state);
    if (this.#differs("tips", tips)) {
      const lines = tips.map((tip) => h("p", { class: "live-tip" }, icon("live-tip"), tip));
      setChildren(this.#trouble, lines);
    }
    if (this.#differs("start", [picture, Boolean(camera.trouble)])) this.#drawStart(picture);
    const racks = (state.racks ?? []).map(({ id }) => id);
    const tools = [this.#filming, picture, camera.choices.length, this.testing, racks];
    if (this.#differs("tools", tools)) this.#drawTools(picture, racks);
  }

  #verdict() {
    const { marks = true, judged } = this.#given;
    if (judged) return judged(this.state);
    return marks && this.reading ? heldBack(this.reading) : null;
  }

  /** @param {boolean} picture */
  #drawStart(picture) {
    const { trouble } = this.feed.camera;
    const { onPhoto } = this.#given;
    const focused = this.#start.contains(document.activeElement);
    const label = trouble ? _("Try again") : _("Start the camera");
    this.#start.hidden = picture;
    setChildren(
      this.#start,
      button(label, { icon: "live", kind: "primary", onclick: () => this.film() }),
      trouble && onPhoto && button(_("Take a photo"), { icon: "camera", onclick: onPhoto }),
      phoneLink(),
    );
    if (focused) this.#start.firstChild.focus();
  }

  /**
   * @param {boolean} picture
   * @param {number[]} racks
   */
  #drawTools(picture, racks) {
    const { camera } = this.feed;
    const own = this.#filming;
    const buttons = toolButtons({
      film: !own && (() => this.film()),
      stop: own && (() => this.#stop()),
      next: own && camera.choices.length > 1 && (() => camera.next()),
      mark: own && reported(() => this.#markArea()),
      test: picture && !this.testing && (() => this.#testCorners()),
      reveal: racks.length > 0 && (() => this.#answer(racks, false)),
    });
    setChildren(this.grownUps, buttons);
  }
}
