// @ts-check
// Sends a tap to the referee, with the table as this screen can show it.

import { ask } from "/static/common/js/asking.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { clearNotice } from "/static/common/js/notice.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { laidTilesSent } from "./laid-tiles.js";
import { lookAtTable } from "./sources.js";
import { change, currentGame } from "./state.js";

/** @typedef {import("./sources.js").Look} Look */

let busy = false;

/**
 * Resolves to whether the picture is to be used as it is, or to undefined.
 * @type {(message: string) => Promise<boolean | undefined>}
 */
const askAboutCover = (message) =>
  ask(message, (/** @type {(anyway: boolean) => void} */ close) => [
    h("p", { class: "hands-away" }, icon("live-hand")),
    button(_("Look again"), { icon: "live", kind: "primary big", onclick: () => close(false) }),
    button(_("Nothing is hidden"), { kind: "quiet", onclick: () => close(true) }),
  ]);

/**
 * @param {Api.TapRequest} fields
 * @param {Blob} [photo]
 */
async function send(fields, photo) {
  try {
    await change("/taps", fields, photo);
  } catch (error) {
    if (!(error instanceof Error && "code" in error && error.code === "covered")) throw error;
    const anyway = await askAboutCover(error.message);
    if (anyway !== undefined) await send({ ...fields, anyway });
  }
}

/**
 * One tap is dealt with at a time. A `look` stands in for that of the chosen source.
 * @type {(claim: Api.Claim, more?: {seat?: number, look?: Look}) => Promise<void>}
 */
export const tap = reported(
  async (/** @type {Api.Claim} */ claim, /** @type {{seat?: number, look?: Look}} */ more = {}) => {
    if (busy || currentGame().ending) return;
    busy = true;
    document.body.classList.add("judging");
    clearNotice();
    try {
      await laidTilesSent();
      const { revision } = currentGame();
      const look = more.look ?? (await lookAtTable(claim === "drew"));
      if (!look) return;
      const { photo, ...table } = look;
      await send({ claim, seat: more.seat, revision, ...table }, photo);
    } finally {
      busy = false;
      document.body.classList.remove("judging");
    }
  },
);
