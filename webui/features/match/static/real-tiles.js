// @ts-check
// A match with real tiles. The server is told of each resting table, and says what comes next.

import { get, post } from "/static/common/js/api.js";
import { askCount, holdButton } from "/static/common/js/asking.js";
import { TileCamera } from "/static/common/js/camera/tile-camera.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { giveHint } from "/static/common/js/hint/hint.js";
import { clearNotice } from "/static/common/js/notice.js";
import { avatar } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";
import { unjudged } from "/static/common/js/table-edits.js";
import { arrowView, handPlace } from "./arrows.js";
import { hintTurn, showCounts, showCue } from "./cues.js";

/** @typedef {import("/static/common/js/camera/tile-camera.js").Resting} Resting */

/** @type {(sitting: import("./page.js").Sitting, match: Api.MatchState) => Promise<Api.MatchState>} */
export function playWithRealTiles(sitting, first) {
  const { stage, child, path, signal } = sitting;
  const camera = new TileCamera({ ...first.options, tiles: settings().tiles });
  const strip = h("div", { class: "counts" });
  let match = first;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  signal.addEventListener("abort", () => camera.stop());

  return new Promise((resolve) => {
    /**
     * One look at a time. A wish is dropped if the turn that it was for has ended by then.
     * @type {(resting: Resting, wish?: Partial<Api.MatchLook>) => Promise<void>}
     */
    function tell(resting, wish = {}) {
      const told = queue.then(async () => {
        if (signal.aborted || match.winners.length || (wish.turn ?? match.turn) !== match.turn)
          return;
        const [before, { width, height }] = [match, resting];
        const look = {
          id: match.id,
          turn: match.turn,
          sets: unjudged(resting.sets),
          width,
          height,
        };
        match = await post(`${path}/looks`, { ...look, ...wish }).catch(catchUp);
        if (signal.aborted) return;
        clearNotice();
        if (match.winners.length) {
          camera.stop();
          return resolve(match);
        }
        show(wish.done ? undefined : before);
        camera.ring(match.marked ?? [], match.verdict ? "invalid" : "unsure");
        camera.overlay.append(
          ...handPlace(resting),
          ...(match.arrow ? [arrowView(match.arrow)] : []),
        );
      });
      queue = told.catch(() => {});
      return told;
    }

    /** Another screen may have played on. @param {{code?: string}} error */
    function catchUp(error) {
      if (error.code !== "stale_revision") throw error;
      camera.listen(tell);
      return get(path);
    }

    /** @param {Partial<Api.MatchLook>} wish */
    async function lookAndTell(wish) {
      const { turn } = match;
      stage.controls.inert = true; // a double tap must not also end the computer's turn
      await reported(async () => tell(await camera.look(), { ...wish, turn }))();
      stage.controls.inert = false;
    }

    async function recount() {
      const [[own], question] = [match.racks, _("How many tiles are on your rack?")];
      const rack = await askCount(question, avatar(child, "huge"), own, 0, own + match.pile);
      if (rack !== undefined) await lookAndTell({ rack });
    }

    function controls() {
      const { cue, pile, to_play: seat } = match;
      const onclick = () => lookAndTell({ done: true });
      const misread = button(_("I laid other tiles"), {
        icon: "magnifier",
        kind: "round",
        onclick: reported(() => camera.correct()),
      });
      if (cue === null) return [];
      if (cue === "deal" || seat !== 0) {
        return [misread, holdButton(_("It is right as it lies"), onclick, { kind: "quiet" })];
      }
      const count = button(_("Count my rack again"), {
        icon: "tiles",
        kind: "round",
        onclick: recount,
      });
      const hint = () =>
        camera.lendTo(() => giveHint({ ...hintTurn(match, child), tiles: settings().tiles }));
      const lamp = button(_("Hint"), { icon: "bulb", kind: "round", onclick: hint });
      if (cue === "your_turn") {
        return [
          lamp,
          count,
          button(pile ? _("I drew") : _("Pass"), {
            icon: pile ? "draw" : "skip",
            kind: "big",
            onclick,
          }),
        ];
      }
      const kind = cue === "may_end" ? "big primary beckoning" : "big";
      return [
        lamp,
        cue === "may_end" ? count : misread,
        button(_("Done"), { icon: "valid", kind, onclick }),
      ];
    }

    /** @param {Api.MatchState} [before] */
    function show(before) {
      showCounts(strip, match, child);
      showCue(sitting, match, before);
      if (match.cue !== before?.cue) setChildren(stage.controls, controls());
    }

    stage.show(h("div", { class: "match" }, strip, camera.element));
    show();
    camera.listen(tell);
  });
}
