// This device's camera: opens it, says why it cannot, and gets it back when it has gone.

import { keepAwake } from "../awake.js";
import { h } from "../dom.js";
import { deviceMemory, tabMemory } from "../memory.js";
import { _ } from "../sentences.js";

const CHOSEN = "camera.1";
const RETRY_MS = 2500;

function explain({ name }) {
  if (name === "OverconstrainedError") return _("The camera has stopped. Is it still plugged in?");
  if (name === "NotAllowedError") return _("The browser may not use the camera. Allow it beside the address, or take a photo.");
  if (name === "NotFoundError") return _("I found no camera. Plug one in, use a phone, or take a photo.");
  if (name === "NotReadableError" || name === "AbortError") return _("Another program is using the camera. Close it, and I will carry on.");
  return _("This browser gives me no live picture. Take a photo instead.");
}

export class Camera {
  video = h("video", { autoplay: true, playsinline: true, "aria-label": _("The table, live") });
  /** Whether it has been started, even if it gives no picture now. */
  wanted = false;
  /** Why it gives no picture, in words. */
  trouble = null;
  /** The cameras to choose from. Browsers list them only once one has been allowed. */
  choices = [];
  #track = null;
  #letSleep = null;
  #retry;
  #attempts = 0;
  #onChange;
  #size;

  constructor(onChange, width = 1920) {
    this.#size = { width: { ideal: width }, height: { ideal: (width * 9) / 16 }, frameRate: { ideal: 15 } };
    this.#onChange = onChange;
    this.video.muted = true; // iOS plays nothing else unasked
  }

  /** Unlike its id, a camera's name is the same every evening, in every browser. */
  get name() {
    return this.#track?.label ?? "";
  }

  get running() {
    return this.#track?.readyState === "live" && !this.#track.muted && !this.video.paused && this.video.readyState >= this.video.HAVE_CURRENT_DATA;
  }

  start() {
    this.wanted = true;
    this.#letSleep ??= keepAwake();
    document.addEventListener("visibilitychange", this.#wake);
    return this.#open();
  }

  stop() {
    this.wanted = false;
    document.removeEventListener("visibilitychange", this.#wake);
    this.#close();
    this.#letSleep?.();
    this.#letSleep = null;
    this.#report(null);
  }

  /** Changes to the next of this device's cameras, and remembers it. */
  next() {
    const at = this.choices.findIndex(({ deviceId }) => deviceId === tabMemory.read(CHOSEN));
    tabMemory.forget(CHOSEN);
    deviceMemory.write(CHOSEN, this.choices[(at + 1) % this.choices.length].deviceId);
    return this.#open();
  }

  /** Lets the next start take any camera. */
  forget = () => [tabMemory, deviceMemory].forEach((memory) => memory.forget(CHOSEN));

  /** On a phone, a hidden tab often loses its camera. */
  #wake = async () => {
    if (document.hidden || !this.wanted) return;
    if (this.#track?.readyState !== "live") return this.#open();
    await this.video.play().catch(() => {}); // interrupted only by another start
  };

  async #open() {
    this.#close(); // a phone gives only one camera at a time
    const attempt = this.#attempts;
    try {
      // No other camera takes a missing one's place: it might face the children.
      const chosen = tabMemory.read(CHOSEN) ?? deviceMemory.read(CHOSEN);
      const which = chosen ? { deviceId: { exact: chosen } } : { facingMode: "environment" };
      const stream = await navigator.mediaDevices.getUserMedia({ video: { ...this.#size, ...which } });
      const [track] = stream.getVideoTracks();
      if (attempt !== this.#attempts) return track.stop();
      this.#track = track;
      tabMemory.write(CHOSEN, track.getSettings().deviceId); // an id may not outlast the evening
      track.addEventListener("ended", () => this.#fail(explain({ name: "OverconstrainedError" })));
      // A phone call takes the camera away, and need not give it back.
      const retake = () => setTimeout(() => track.muted && track === this.#track && this.#open(), RETRY_MS);
      track.addEventListener("mute", retake);
      retake();
      this.video.srcObject = stream;
      this.choices = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
      this.#report(null);
      await this.#wake();
    } catch (error) {
      if (attempt !== this.#attempts) return;
      // Asking again after a refusal would nag, so that waits for a tap.
      if (["OverconstrainedError", "NotFoundError", "NotReadableError", "AbortError"].includes(error.name)) return this.#fail(explain(error));
      this.stop();
      this.#report(explain(error));
    }
  }

  #close() {
    this.#attempts += 1;
    clearTimeout(this.#retry);
    this.#track?.stop();
    this.#track = this.video.srcObject = null;
  }

  #fail(trouble) {
    this.#close();
    this.#retry = setTimeout(() => this.#open(), RETRY_MS);
    this.#report(trouble);
  }

  #report(trouble) {
    this.trouble = trouble;
    this.#onChange();
  }
}
