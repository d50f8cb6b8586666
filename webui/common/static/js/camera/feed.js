// Keeps one live table in step with the server: as its camera, or as a screen that follows it.
// One request is under way at a time, so frames are dropped and never queued.

import { form, request, sleep, timeout } from "../api.js";
import { tabMemory } from "../memory.js";
import { unjudged } from "../table-edits.js";
import { Camera } from "./camera.js";
import { Frames } from "./frames.js";

const FRAME_MS = 100;
const CALL_MS = 400; // between calls with no frame, and between frames of a hand that holds still
const MIRROR_MS = 200;
const IDLE_MS = 900;
const TIMEOUT_MS = 15000; // lost Wi-Fi can leave a request hanging for minutes
const NOTHING = { camera: null, activity: null, send: true, frame: null, reading: null, tips: [] };

// The same after a reload, so that the table's corrections outlast one.
const device = tabMemory.read("device.1") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
tabMemory.write("device.1", device);

export class Feed {
  /** The server's latest word: `{camera, activity, frame, reading}`. */
  state = NOTHING;
  /** Why the server cannot be used, in words. */
  trouble = null;
  /** While true, no camera on any device sends this table. */
  paused = false;
  camera;
  #frames;
  #claim = false;
  #open = true;
  #called = -Infinity;
  #corrections = 0;
  #options;

  /** `options()` gives the rules, `area()` the play area or null. `onChange()` follows each answer. */
  constructor(path, { options, area, onChange }) {
    this.path = path;
    this.#options = { options, area, onChange };
    this.camera = new Camera(onChange);
    this.#frames = new Frames(this.camera.video);
    queueMicrotask(() => this.#run());
  }

  /** Makes this device the table's camera, in the place of any other. */
  film() {
    this.#claim = true;
    return this.camera.start();
  }

  close() {
    this.#open = false;
    this.camera.stop();
  }

  /** Resolves to the reading of the table at rest, with its `preview`. */
  look({ anyway = false } = {}) {
    this.state = { ...this.state, send: true };
    return this.#post("/look", { ...this.#options.options(), anyway });
  }

  /** Resolves to an uncut picture, to mark the play area on. */
  wholePhoto() {
    return this.#frames.jpeg(null);
  }

  /** Has the table of this `version` be these sets, for as long as its tiles lie there. */
  async correct(version, sets) {
    this.state = await this.#post("/corrections", { ...this.#options.options(), device, version, sets: unjudged(sets) });
    this.#corrections += 1;
    return this.state;
  }

  /** Ends a pause, whichever screen holds it. The next call tells of any failure. */
  resume() {
    this.#post("", { ...this.#options.options(), device, filming: this.camera.running, resume: true }).catch(() => {});
  }

  #post(rest, body) {
    return request("POST", this.path + rest, body, { signal: timeout(TIMEOUT_MS) });
  }

  async #run() {
    while (this.#open) {
      const started = performance.now();
      const corrections = this.#corrections;
      try {
        const state = await this.#exchange();
        // An answer that crossed a correction would bring back what was corrected.
        if (state && corrections === this.#corrections) this.state = state;
        this.trouble = null;
      } catch (error) {
        this.state = NOTHING;
        this.trouble = error.message;
        this.#frames.forget();
      }
      if (this.state.camera === "other" && this.camera.wanted && !this.#claim) this.camera.stop();
      if (this.#open) this.#options.onChange();
      const pace = this.trouble ? IDLE_MS : this.camera.wanted ? FRAME_MS : this.state.camera ? MIRROR_MS : IDLE_MS;
      await sleep(started + pace - performance.now());
    }
  }

  async #exchange() {
    const { options, area } = this.#options;
    const { activity, send, camera } = this.state;
    const filming = this.camera.running;
    const due = performance.now() - this.#called > CALL_MS;
    if (filming && camera === "mine" && !this.paused && activity !== "paused") {
      const photo = await this.#frames.take(area(), send && (due || activity !== "covered"));
      if (photo && !this.paused) return this.#call("/frames", form({ ...options(), device, photo, area: JSON.stringify(area()) }));
      if (!due) return null;
    }
    const claim = filming && this.#claim;
    const state = await this.#call("", { ...options(), device, filming, claim, paused: this.paused, in_view: !document.hidden });
    if (claim) this.#claim = false;
    return state;
  }

  #call(rest, body) {
    this.#called = performance.now();
    return this.#post(rest, body);
  }
}
