// @ts-check
// Reads a rack with this device's camera, and shows whether to play or to draw. The lamp tells more.
// The rack lives only here and in the requests that ask about it. The styles are in hint.css.

import { post } from "../api.js";
import { wiggle } from "../board.js";
import { TileCamera } from "../camera/tile-camera.js";
import { button, h, icon, setChildren } from "../dom.js";
import { drawing } from "../emblems.js";
import { clearNotice, showNotice } from "../notice.js";
import { _ } from "../sentences.js";
import { fitTiles } from "../stage.js";
import { unjudged } from "../table-edits.js";
import { badge, blanks, tileView } from "../tile.js";
import { lampButton, reveal } from "./reveal.js";
import { typeRack } from "./typing.js";

/**
 * @typedef {Omit<Api.SeatPosition, "player" | "waits"> & {waits?: boolean, aside?: string}} Turn
 *
 * @typedef {object} Given
 * @property {() => Promise<Turn>} turn As it stands now.
 * @property {boolean} [silent] Speaks only when its button is tapped.
 * @property {() => void} [onDone] Without it, the whisper goes back to watching the rack.
 * @property {() => void} [onLaid] Is offered when there is no move, for a table that no camera sees.
 */

/** @param {unknown[]} parts */
export const poster = (...parts) => h("p", { class: "poster", "aria-hidden": "true" }, parts);

export const ICONS = { draw: "draw", pass: "skip", end: "valid", undo: "undo" };

const onRack = () => h("span", { class: "on-rack" }, blanks(3));

export class Whisper {
  #shown = h("div", { class: "whispered" });
  /** What the camera saw last. @type {Api.GivenSet[]} */
  #sets = [];
  /** The best that is known of the rack, for this table and turn. */
  #known = { at: "", rack: "", whole: false, typed: false };
  /** The turn whose move is being given away. Until it ends, the screen holds still. */
  #revealing = "";
  #drawn = "";
  #nudge = 0;
  #stopped = false;
  #troubled = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #camera;
  #element;
  #stage;
  #given;

  /**
   * @param {import("../stage.js").Stage} stage
   * @param {Api.Options} options
   * @param {Given} given
   */
  constructor(stage, { rules, house = [], inks, tiles = "" }, given) {
    this.#stage = stage;
    this.#given = given;
    this.#camera = new TileCamera({ rules, house, inks, tiles });
    this.#element = h("div", { class: "whisper" }, this.#shown, this.#camera.element);
    stage.show(this.#element);
    stage.heading.focus();
    this.#camera.listen(({ sets }) => {
      this.#sets = unjudged(sets);
      return this.think();
    });
    this.think();
  }

  /** Looks at the rack and the turn again. */
  think() {
    return this.#inTurn(async () => {
      const turn = await this.#given.turn();
      if (this.#revealing && (turn.waits || this.#revealing === turn.turn)) return;
      this.#revealing = "";
      if (turn.waits)
        return this.#show("waiting", [poster(icon("clock"))], _("Wait until the others are done."));
      const { rack, whole } = await this.#rackAt(turn);
      /** @type {Api.Peek | undefined} */
      const peek = rack ? await post("/api/hints/peeks", { ...turn, rack }) : undefined;
      const tools = [this.#typeButton(turn)];
      const tiles = h(
        "div",
        { class: "board" },
        h(
          "div",
          { class: "tiles centred on-rack", role: "group", "aria-label": _("Your rack") },
          rack.split(" ").map((code) => tileView(code)),
        ),
      );
      if (peek && !peek.instead) {
        const picture = poster(
          onRack(),
          icon("next"),
          h("span", { class: "on-table" }, badge("valid")),
        );
        const lamp = lampButton(() => this.#inTurn(() => this.#reveal(turn, rack)));
        const isNews = this.#show(
          "play",
          [picture, tiles],
          _("You can play! Can you find it?"),
          [tools, lamp],
          turn,
        );
        const { nudge } = peek;
        if (isNews && nudge)
          this.#nudge = setTimeout(() => wiggle(tiles, nudge), nudge.seconds * 1000);
      } else if (peek?.instead && whole) {
        const { onLaid, onDone } = this.#given;
        const controls = [
          tools,
          onLaid &&
            button(_("I have laid tiles already"), {
              icon: "camera",
              kind: "round",
              onclick: onLaid,
            }),
          onDone &&
            button(_("Done"), { icon: "valid", kind: "primary big round", onclick: onDone }),
        ];
        const { action, message } = peek.instead;
        const picture = poster(action === "draw" ? drawing() : icon(ICONS[action]));
        this.#show(action, [picture, tiles], message, controls, turn);
      } else {
        const sentence = rack
          ? _("I cannot see all your tiles yet.")
          : _("Show your rack to the camera.");
        this.#show("looking", [poster(onRack(), icon("next"), icon("camera"))], sentence, tools);
      }
    });
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#nudge);
    this.#camera.stop();
  }

  /** @param {() => Promise<unknown>} action */
  #inTurn(action) {
    this.#queue = this.#queue.then(async () => {
      try {
        if (!this.#stopped) await action();
        if (this.#troubled) clearNotice();
        this.#troubled = false;
      } catch (error) {
        const { code, message } = /** @type {Error & {code?: string}} */ (error);
        this.#troubled = code !== "no_hints_left";
        // It may name a tile on the rack, so it is not spoken.
        if (this.#troubled) showNotice(message);
        else this.#show("spent", [poster(icon("bulb", "spent"))], message);
      }
    });
    return this.#queue;
  }

  /** A rack that was seen whole still counts when it is taken away again. @param {Turn} turn */
  async #rackAt(turn) {
    const at = `${turn.turn} ${turn.table}`;
    if (this.#known.at !== at && !(this.#known.typed && this.#given.onLaid)) {
      this.#known = { at, rack: "", whole: false, typed: false };
    }
    if (this.#known.typed || this.#sets.length === 0) return this.#known;
    /** @type {Api.SeenRack} */
    const seen = await post("/api/hints/racks", { ...turn, sets: this.#sets });
    if (seen.whole || (seen.rack && !this.#known.whole)) Object.assign(this.#known, seen);
    return this.#known;
  }

  /** @param {Turn} turn */
  #typeButton(turn) {
    const onclick = async () => {
      const rack = await typeRack(this.#known.rack, turn);
      if (rack === undefined) return;
      Object.assign(this.#known, { rack, whole: Boolean(rack), typed: Boolean(rack) });
      this.think();
    };
    return button(_("Tap my tiles in"), { icon: "tiles", kind: "round", onclick });
  }

  /** @type {(turn: Turn, rack: string) => Promise<void>} */
  async #reveal(turn, rack) {
    if (this.#revealing) return;
    /** @type {Api.Hinted} */
    const { simplest, best } = await post("/api/hints", { ...turn, rack });
    if (!simplest || this.#stopped) return;
    [this.#revealing, this.#drawn, this.#element.dataset.state] = [turn.turn, "", "revealing"];
    const watchAgain = () => {
      this.#revealing = "";
      this.think();
    };
    reveal(
      simplest,
      best,
      { table: turn.table, rack },
      {
        tell: (picture, sentence) =>
          this.#stage.card.show(picture, sentence, { aloud: !this.#given.silent }),
        show: (scene) => setChildren(this.#shown, scene),
        controls: this.#stage.controls,
        onDone: this.#given.onDone ?? watchAgain,
      },
    );
  }

  /**
   * Gives whether that was news.
   * @param {string} state
   * @param {unknown[]} scene
   * @param {string} sentence
   * @param {unknown} [controls]
   * @param {Turn} [turn] Given where the scene shows the rack.
   */
  #show(state, scene, sentence, controls = [], turn = undefined) {
    const key = JSON.stringify([sentence, turn && [turn, this.#known.rack]]);
    if (key === this.#drawn || this.#stopped) return false;
    const aloud = !this.#given.silent && state !== this.#element.dataset.state;
    const more = state === "play" ? _("Tap the lamp for more help.") : "";
    [this.#drawn, this.#element.dataset.state] = [key, state];
    clearTimeout(this.#nudge);
    this.#stage.card.show(null, sentence, {
      status: state === "play" ? "valid" : "asking",
      more,
      aloud,
    });
    setChildren(this.#shown, scene);
    setChildren(this.#stage.controls, controls);
    fitTiles(this.#element);
    return true;
  }
}
