// @ts-check
// One table from a photo, or laid out on screen, with its verdict following each correction.

import { fileOf } from "/static/common/js/api.js";
import { announce, createBanner } from "/static/common/js/banner.js";
import { byId } from "/static/common/js/by-id.js";
import { setChildren } from "/static/common/js/dom.js";
import { tabMemory } from "/static/common/js/memory.js";
import { loadPicture, photoView } from "/static/common/js/photo-view.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { unjudged } from "/static/common/js/table-edits.js";
import { carriedOver, readWith } from "./corrections.js";
import { read } from "./reading.js";
import { isShown } from "./views.js";

/**
 * @typedef {object} Checked What a tab keeps, so that a reload loses no correction.
 * @property {Api.GivenSet[]} sets As they stand.
 * @property {Api.Preview} [preview]
 * @property {Api.GivenSet[]} [read] The sets as they were read.
 * @property {string} [box] The inks and learned tiles that they were read with.
 * @property {Api.ReadRequest["racks"]} [racks] Which racks were to be hidden.
 * @property {boolean} [secret] Whether any was.
 * @property {unknown} [past] What Undo needs.
 * @property {string[]} [advice]
 * @property {string[]} [advice_messages]
 */

const SAVED = "table.1";

const banner = createBanner();
const editor = new TableEditor({ onChange: showVerdict, onPast: save });
/** @type {Checked | null} */
let table = null;
/** @type {Checked | null} The editor's, which lags while a new table's picture loads. */
let edited = null;
/** @type {Blob | undefined} */
let file;
/** @type {unknown} */
let picture = null;
let lastSaid = "";

const boxNow = () => readWith(settings());

function save() {
  if (!edited || edited !== table) return;
  tabMemory.write(SAVED, Object.assign(edited, { sets: editor.sets, past: editor.past }));
}

/**
 * @param {Api.JudgedSet[]} sets
 * @param {Api.Judgement | null} verdict
 */
function showVerdict(sets, verdict) {
  if (!table) return;
  byId("figure").hidden = !picture;
  byId("secret").hidden = !table.secret;
  byId("reveal").hidden = !(table.secret && file);
  const onTile = (/** @type {number[]} */ ...at) => editor.changeTile(...at);
  setChildren(byId("photo"), picture && photoView(picture, sets, { onTile }));

  const bare = { status: "empty", message: _("Make a set, and I will check it.") };
  const shown = picture || sets.length ? verdict : bare;
  banner.show(shown);
  const saying = JSON.stringify([shown?.message, sets.map(({ message }) => message)]);
  if (shown && saying !== lastSaid) announce(shown);
  lastSaid = saying;
}

/** @param {Checked} next */
async function open(next) {
  table = next;
  const loaded = next.preview ? await loadPicture(next.preview) : null;
  if (table !== next) return;
  [edited, picture, lastSaid] = [next, loaded, ""];
  const { advice, advice_messages } = next;
  await editor.load(next.sets, picture, { advice, advice_messages }, next.past);
}

/**
 * @param {import("./reading.js").Pictured} reading
 * @param {Api.ReadRequest["racks"]} racks
 * @returns {Checked}
 */
function checked({ preview, box, advice, advice_messages, ...reading }, racks) {
  const [sets, secret] = [unjudged(reading.sets), Boolean(reading.racks?.length)];
  const rest = { box, racks, secret, advice, advice_messages };
  return { sets, read: sets, preview, ...rest };
}

/** @param {Api.ReadRequest["racks"]} racks */
async function readAgain(racks) {
  const before = table;
  if (!before?.preview || !before.read) return;
  const reading = await read(file ?? fileOf(before.preview), racks);
  if (table !== before || reading.box !== boxNow()) return;
  const next = checked(reading, racks);
  const scale = reading.width / before.preview.width;
  await open({ ...next, sets: carriedOver(before.read, before.sets, next.sets, scale) });
}

async function followBox() {
  if (table?.read && table.box !== boxNow()) await readAgain(table.racks);
  else if (table) await editor.refresh();
}

/**
 * @param {Parameters<typeof checked>[0]} reading
 * @param {Api.ReadRequest["racks"]} [racks]
 * @param {Blob} [photo]
 */
export function showReading(reading, racks = "likely", photo = undefined) {
  file = photo;
  return open(checked(reading, racks));
}

export function layOut() {
  file = undefined;
  return open({ sets: [] });
}

export const addSet = () => editor.addSet();

/** Reads the photo again if the box was changed while another view was shown. */
export function catchUpWithBox() {
  if (table?.read && table.box !== boxNow()) reported(followBox)();
}

/** Resolves to whether this tab had a table. */
export async function restorePhoto() {
  const saved = table ?? tabMemory.read(SAVED);
  if (saved) await open(saved);
  catchUpWithBox();
  return Boolean(saved);
}

/** @returns {Api.Side} */
export const asSide = () => ({ sets: editor.sets, preview: table?.preview ?? null });

onSettingsChange(() => isShown("result") && reported(followBox)());
byId("reveal").addEventListener(
  "click",
  reported(() => readAgain("none")),
);
byId("banner").append(banner.element);
byId("editor").append(editor.element);
