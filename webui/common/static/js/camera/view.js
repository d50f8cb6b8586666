// A live table for any page: the set-up step, the picture, its buttons and what went wrong.

import { button, h, icon, setChildren } from "../dom.js";
import { deviceMemory } from "../memory.js";
import { loadPicture } from "../photo-view.js";
import { _ } from "../sentences.js";
import { settings } from "../settings.js";
import { Feed } from "./feed.js";
import { Screen } from "./screen.js";
import { CornerTest, guide } from "./setup.js";

const FILMS = "films.1";
const TESTED = "corners-tested.1";

/** Whether this page was opened to be the camera, as a phone's is after pairing. */
export const sentToFilm = new URLSearchParams(location.search).has("camera");
const isComputer = location.protocol === "http:";

document.head.append(h("link", { rel: "stylesheet", href: "/static/common/css/camera.css" }));

export class LiveView {
  element = h("div", { class: "stack live" });
  #guide = guide();
  #trouble = h("div", { role: "status" });
  #tools = h("div", { class: "row centred" });
  #screen;
  #test = null;
  #given;
  #version = null;
  #drawn;
  #advice = [];
  #resuming = false;
  #hadPicture = false;

  /**
   * All pages with one `path` share a camera. `onTable(reading)` follows each new table at rest,
   * and `onState(state)` each answer. `onPhoto()` is offered when there is no live picture.
   * `onTile(set, place)` makes tiles tappable, and with `marks: false` no set is judged on screen.
   */
  constructor({ path = "/api/live/table", options = settings, area = () => null, marks = true, ...handlers } = {}) {
    this.#given = { area, marks, ...handlers };
    this.feed = new Feed(path, { options, area, onChange: () => this.#show() });
    this.#screen = new Screen(this.feed, handlers.onTile);
    this.element.append(this.#guide, this.#screen.element, this.#trouble, this.#tools);
    this.#draw();
  }

  get testing() {
    return this.#test !== null;
  }

  /** The reading of the table while it is at rest, else null. */
  get reading() {
    return this.testing || this.feed.paused ? null : this.feed.state.reading;
  }

  /** Starts this device's camera if it was sent to film, or filmed last time and no other does. */
  resume() {
    if (sentToFilm) this.#film();
    else this.#resuming = deviceMemory.read(FILMS) === true;
  }

  /** While paused, no device films this table or shows it. */
  pause(paused) {
    this.feed.paused = paused;
    this.#draw();
  }

  /** Stops the camera and all requests, for good. */
  close() {
    this.feed.close();
  }

  /** Resolves to the picture of a reading that has just come, to cut tiles from; or to null. */
  picture({ width, height, version }) {
    return loadPicture({ url: `${this.feed.path}/frame?${version}`, width, height }).catch(() => null);
  }

  /** Has the latest table be these sets while its tiles lie there. No `onTable` follows. */
  async correct(sets, version = this.#version) {
    const { reading } = await this.feed.correct(version, sets);
    if (reading) this.#version = reading.version;
    return this.#version;
  }

  #film() {
    deviceMemory.write(FILMS, true);
    this.feed.film();
    if (!deviceMemory.read(TESTED)) this.#testCorners();
  }

  #stop() {
    deviceMemory.write(FILMS, false);
    this.feed.camera.stop();
  }

  #testCorners() {
    if (this.#test) return;
    this.#test = new CornerTest(this.#given.area(), () => {
      deviceMemory.write(TESTED, true);
      this.endTest();
      this.#tools.querySelector("button")?.focus();
    });
    this.#screen.element.append(this.#test.marks);
    this.#screen.element.after(this.#test.element);
    this.#draw();
  }

  /** Leaves the set-up step, as when someone simply begins to play. */
  endTest() {
    this.#test?.marks.remove();
    this.#test?.element.remove();
    this.#test = null;
    this.#draw();
  }

  #show() {
    const { state, trouble } = this.feed;
    if (this.#resuming && !trouble) {
      this.#resuming = false;
      if (state.camera !== "other" && this.element.isConnected) this.#film();
    }
    this.#draw();
    if (state.reading) this.#test?.see(state.reading);
    if (this.reading && this.reading.version !== this.#version) {
      this.#version = this.reading.version;
      this.#given.onTable?.(this.reading);
    }
    this.#given.onState?.(state);
  }

  #draw() {
    const { state, camera, trouble } = this.feed;
    const own = camera.wanted && !camera.trouble;
    const picture = own || state.camera === "other";
    if (picture) this.#hadPicture = !own;
    const gone = this.#hadPicture && !picture && _("The camera has gone. Wake the phone, or start a camera here.");
    const problem = trouble ?? (picture ? null : (camera.trouble ?? gone));
    if (state.activity !== "moving") this.#advice = state.tips; // else the page would jump with each hand
    const tips = problem ? [problem] : this.#advice;

    this.#guide.hidden = picture || Boolean(problem);
    this.#screen.element.hidden = !picture;
    if (this.#test) this.#test.element.hidden = !picture;
    this.#screen.show({ area: this.#given.area(), marks: this.#given.marks && !this.#test });

    const tools = JSON.stringify([own, picture, camera.choices.length, Boolean(camera.trouble), this.testing]);
    if (String(tips) !== String(this.#drawn?.tips)) setChildren(this.#trouble, tips.map((tip) => h("p", { class: "live-tip" }, icon("live-tip"), tip)));
    if (tools !== this.#drawn?.tools) this.#drawTools(own, picture);
    this.#drawn = { tips, tools };
  }

  #drawTools(own, picture) {
    const { camera } = this.feed;
    const { onPhoto } = this.#given;
    const focused = this.#tools.contains(document.activeElement);
    const start = picture ? _("Use this camera") : camera.trouble ? _("Try again") : _("Start the camera");
    setChildren(
      this.#tools,
      own
        ? button(_("Stop the camera"), { icon: "live-off", onclick: () => this.#stop() })
        : button(start, { icon: "live", kind: picture ? "" : "primary", onclick: () => this.#film() }),
      own && camera.choices.length > 1 && button(_("Other camera"), { icon: "live-switch", onclick: () => camera.next() }),
      picture && !this.#test && button(_("Test the corners"), { icon: "live-corners", onclick: () => this.#testCorners() }),
      !picture && camera.trouble && onPhoto && button(_("Take a photo"), { icon: "camera", onclick: onPhoto }),
      isComputer && (own || !picture) && h("a", { class: "button", href: "/phone" }, icon("phone-pair"), _("Use a phone")),
    );
    if (focused) this.#tools.firstChild.focus();
  }
}
