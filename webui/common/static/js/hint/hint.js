// @ts-check
// A hint on the screen that everyone shares. It covers the page, and closing it forgets the rack.

import { post } from "../api.js";
import { nextButton } from "../buttons.js";
import { h, icon, setChildren } from "../dom.js";
import { reported } from "../reported.js";
import { _ } from "../sentences.js";
import { openStageDialog } from "../stage.js";
import { pauseWatching } from "../stream.js";
import { poster, Whisper } from "./whisper.js";

/**
 * Resolves when it has closed.
 * @param {import("./whisper.js").Turn} turn
 * @param {object} [more]
 * @param {AbortSignal} [more.signal] Closes it.
 * @param {unknown} [more.offer] Stands beside the first button.
 * @param {() => Promise<import("./whisper.js").Turn | undefined>} [more.lookAgain] Takes a photo of the table.
 */
export async function giveHint(turn, { signal, offer, lookAgain } = {}) {
  const [stage, resume] = [openStageDialog(_("Hint")), pauseWatching()];
  /** @type {Whisper | undefined} */
  let whisper;
  signal?.addEventListener("abort", stage.close);

  function begin() {
    let now = turn;
    const onLaid =
      lookAgain &&
      reported(async () => {
        now = (await lookAgain()) ?? now;
        whisper?.think();
      });
    whisper = new Whisper(stage, turn, { turn: async () => now, onDone: stage.close, onLaid });
  }

  /** @type {Partial<Api.Allowance>} */
  const { hints_left: left, paid } = (await reported(post)("/api/hints/allowance", turn)) ?? {};
  if (left === 0 && !paid) {
    stage.card.show(icon("bulb"), _("No more hints today. You can do it yourself!"));
    stage.show(poster(icon("bulb", "spent")));
    setChildren(stage.controls, nextButton(stage.close));
  } else {
    const lamps = Array.from({ length: left ?? 0 }, () => icon("bulb"));
    const named = {
      class: "lamps",
      role: "img",
      "aria-label": _("Hints left today: {n}", { n: left }),
    };
    setChildren(stage.status, lamps.length > 0 && h("span", named, lamps));
    stage.card.show(icon("bulb"), _("Everyone else, look away!"), {
      more: _("Then tap the yellow button."),
    });
    stage.show(poster(icon("look-away")));
    setChildren(stage.controls, offer, nextButton(begin));
  }
  await stage.closed;
  whisper?.stop();
  resume();
}
