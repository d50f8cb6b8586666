// @ts-check
// The verdict on whatever lies under the camera, each time it comes to rest.

import { post } from "/static/common/js/api.js";
import { announce, createBanner } from "/static/common/js/banner.js";
import { byId } from "/static/common/js/by-id.js";
import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";
import { pageTools } from "/static/common/js/grown-ups.js";
import { heldBack } from "/static/common/js/offers.js";
import { loadPicture } from "/static/common/js/photo-view.js";
import { replayButton } from "/static/common/js/replay/replay.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { shareVoice } from "/static/common/js/speech.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { toText } from "/static/common/js/table-edits.js";
import { isCorrected } from "./corrections.js";
import { isShown } from "./views.js";

/** What the server calls this page when it says what the computer shows. */
const OWN_ADDRESS = "/live";

/**
 * @typedef {object} Lying
 * @property {string} version
 * @property {Api.GivenSet[]} told As the server has them, with any corrections.
 */

/**
 * @param {() => void} onOtherCamera Another device has begun to film.
 * @param {() => void} onPhoto
 */
export function createLive(onOtherCamera, onPhoto) {
  const banner = createBanner();
  const editor = new TableEditor({ onChange: showVerdict });
  const onTile = (/** @type {number[]} */ ...at) => editor.changeTile(...at);
  const judged = (/** @type {Api.LiveState} */ { reading }) => reading && heldBack(reading);
  const view = new LiveView({ onState, onPhoto, onTile, judged });
  const replay = replayButton(view.feed.path, { options: settings });

  /** @type {Lying | null} What the editor holds, once the newest table has been put in it. */
  let table = null;
  /** @type {Api.LiveReading | null} */
  let newest = null;
  let [camera, lastSaid] = ["", ""];

  /** @param {Api.LiveReading} reading */
  async function onTable(reading) {
    const { version, sets, advice } = reading;
    [newest, table] = [reading, null];
    const url = `${view.feed.path}/frame?${version}`;
    const picture = await loadPicture({ ...reading, url }).catch(() => null);
    if (newest !== reading || !isShown("live")) return;
    /** @type {HTMLDialogElement | null} */
    const outdated = document.querySelector("dialog[open]:has(.tile):not(:has(form, .replay))");
    outdated?.close();
    table = { version, told: sets };
    editor.load(sets, picture, { advice });
  }

  /** @param {Api.LiveState} state */
  function onState({ camera: now, shown, reading }) {
    if (reading && reading.version !== (table ?? newest)?.version) onTable(reading);
    // A phone that was paired to be the camera goes along when the computer opens a game.
    if (sentToFilm && shown && shown !== OWN_ADDRESS) location.replace(`${shown}?camera`);
    if (now === "other" && camera !== now) onOtherCamera();
    camera = now ?? "";
    byId("live").classList.toggle("watching", Boolean(now));
    byId("live-verdict").hidden = !(now && newest);
  }

  async function keepCorrection() {
    const current = table;
    if (!current || !isCorrected(current.told, editor.sets)) return;
    current.told = editor.sets;
    const { reading } = await view.feed.correct(current.version, editor.sets);
    current.version = reading?.version ?? current.version;
  }

  /**
   * @param {Api.JudgedSet[]} sets
   * @param {Api.Judgement | null} verdict
   */
  async function showVerdict(sets, verdict) {
    const standing = editor.sets;
    await reported(keepCorrection)();
    const { gone = "" } = await post(`${view.feed.path}/rewind`, settings()).catch(() => ({
      gone: "",
    }));
    if (standing !== editor.sets) return;
    const bare = { status: "empty", message: _("Make a set, and I will check it.") };
    const shown = gone ? { status: "unsure", message: gone } : sets.length ? verdict : bare;
    replay.classList.toggle("primary", Boolean(gone));
    banner.show(shown);
    const saying = `${shown?.message} ${toText(sets).split(" | ").sort()}`;
    // Speaking would cut a question about a rack short.
    const asking = view.state.racks?.some(({ sure }) => !sure);
    if (shown && saying !== lastSaid && !asking) announce(shown);
    lastSaid = saying;
  }

  onSettingsChange(() => isShown("live") && table && editor.refresh());
  pageTools.push((close) => isShown("live") && view.tools(close));
  byId("camera").append(view.element);
  byId("live-banner").append(banner.element);
  byId("replay").append(replay);
  byId("live-editor").append(editor.element);

  /** Shows the table as it lies, which may have changed while another view was shown. */
  function catchUp() {
    shareVoice("table");
    if (view.reading) onTable(view.reading);
  }
  return { view, catchUp };
}
