// @ts-check
// Keeps one live table in step with the server: as its camera, or as a screen that is told of
// changes. One request is under way at a time, so frames are dropped and never queued.

import { form, request, sleep, timeout } from "../api.js";
import { tabMemory } from "../memory.js";
import { pauseWatching, watch } from "../stream.js";
import { unjudged } from "../table-edits.js";
import { Camera } from "./camera.js";
import { Frames } from "./frames.js";
import { isTurned } from "./own-area.js";

const FRAME_MS = 100;
const CALL_MS = 400; // between calls with no frame, and between frames of a hand that holds still
const MIRROR_MS = 200;
const LAPSE_MS = 1500; // nothing announces that a camera has gone, or that a nudge is due
const TIMEOUT_MS = 15000; // lost Wi-Fi can leave a request hanging for minutes
/** @type {Api.LiveState} */
const NOTHING = {
  camera: null,
  activity: null,
  send: true,
  frame: null,
  reading: null,
  tips: [],
  shown: null,
};

// The same after a reload, so that the table's corrections outlast one.
const device = tabMemory.read("device.1") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
tabMemory.write("device.1", device);

export class Feed {
  state = NOTHING;
  /** Why the server cannot be used, in words. @type {string | null} */
  trouble = null;
  /** Whether the first call has ended, well or badly. */
  answered = false;
  #claim = false;
  #called = -Infinity;
  #corrections = 0;
  #hasNews = false;
  #wake = () => {};
  /** @type {(() => void) | null} */
  #unpause = null;
  /** @type {Worker | null} Until it is closed. */
  #timer = new Worker("/static/common/js/camera/timer.js");
  #unwatch;
  #given;

  /**
   * @param {string} path
   * @param {{options: () => object, area: () => unknown, onChange: () => void}} given
   */
  constructor(path, given) {
    this.path = path;
    this.#given = given;
    this.camera = new Camera(given.onChange);
    this.frames = new Frames(this.camera.video);
    this.#unwatch = watch(path, () => this.#hear());
    queueMicrotask(() => this.#run());
  }

  get paused() {
    return this.#unpause !== null;
  }

  /** While paused, no device films this table or shows it. @param {boolean} paused */
  pause(paused) {
    this.#unpause?.();
    this.#unpause = paused ? pauseWatching(this.path) : null;
    this.#given.onChange();
  }

  /** Ends a pause, whichever screen holds it. The next call tells of any failure. */
  resume() {
    this.pause(false);
    this.#post("", { filming: this.camera.running, resume: true }).catch(() => {});
  }

  /** Makes this device the table's camera, in the place of any other. */
  film() {
    this.#claim = true;
    this.camera.start();
    this.#hear();
  }

  close() {
    this.#timer?.terminate();
    this.#timer = null;
    this.#unwatch();
    this.camera.stop();
  }

  /** Resolves to the reading of the table at rest, with its `preview`. */
  look() {
    this.state = { ...this.state, send: true };
    return this.#post("/look", {});
  }

  /**
   * Has the table of this `version` be these sets, for as long as its tiles lie there.
   * @type {(version: string, sets: Api.GivenSet[]) => Promise<Api.LiveState>}
   */
  correct = async (version, sets) => {
    this.state = await this.#post("/corrections", { version, sets: unjudged(sets) });
    this.#corrections += 1;
    return this.state;
  };

  /** @type {(rest: string, fields: object, wrap?: (body: object) => unknown) => Promise<any>} */
  #post = (rest, fields, wrap = (body) => body) => {
    const body = wrap({ ...this.#given.options(), device, ...fields });
    return request("POST", this.path + rest, body, { signal: timeout(TIMEOUT_MS) });
  };

  #hear() {
    this.#hasNews = true;
    if (!this.camera.wanted || this.#claim) this.#wake();
  }

  async #run() {
    while (this.#timer) {
      const [started, corrections, timer] = [performance.now(), this.#corrections, this.#timer];
      this.#hasNews = false;
      try {
        const state = await this.#exchange();
        // An answer that crossed a correction would bring back what was corrected.
        if (state && corrections === this.#corrections) this.state = state;
        this.trouble = null;
      } catch (error) {
        [this.state, this.trouble] = [NOTHING, /** @type {Error} */ (error).message];
        this.frames.forget();
      }
      this.answered = true;
      if (this.state.camera === "other" && this.camera.wanted && !this.#claim) this.camera.stop();
      if (this.#timer) this.#given.onChange();
      const films = this.camera.wanted && !this.camera.trouble && !this.trouble;
      timer.postMessage(started + (films ? FRAME_MS : MIRROR_MS) - performance.now());
      await new Promise((done) => timer.addEventListener("message", done, { once: true }));
      if (!films && !this.#hasNews) await this.#news();
    }
  }

  #news() {
    const { camera, activity } = this.state;
    const lapses = camera || activity || this.trouble || this.camera.wanted;
    return new Promise((done) => {
      this.#wake = () => done(null);
      if (lapses) sleep(LAPSE_MS).then(done);
    });
  }

  async #exchange() {
    const { activity, send, camera } = this.state;
    const [filming, area] = [this.camera.running, this.#given.area()];
    const due = performance.now() - this.#called > CALL_MS;
    // A turned camera's play area is elsewhere, so it might show a rack.
    const looks = filming && !isTurned(this.camera) && !this.paused && activity !== "paused";
    const needed = send && (due || activity !== "covered");
    const photo = looks && camera === "mine" && (await this.frames.take(area, needed));
    if (filming && camera === "mine" && !photo && !due) return null;
    this.#called = performance.now();
    if (photo && !this.paused) {
      return this.#post("/frames", { photo, area: JSON.stringify(area) }, form);
    }
    const claim = filming && this.#claim;
    const paused = this.paused || (filming && isTurned(this.camera));
    const state = await this.#post("", { filming, claim, paused, in_view: !document.hidden });
    if (claim) this.#claim = false;
    return state;
  }
}
