// The live page: the verdict on whatever lies under the camera, each time it comes to rest.

import { readPhoto } from "/static/common/js/api.js";
import { announce, createBanner } from "/static/common/js/banner.js";
import { setChildren } from "/static/common/js/dom.js";
import { showNotice } from "/static/common/js/notice.js";
import { choosePhoto } from "/static/common/js/photo-picker.js";
import { loadPicture, photoView } from "/static/common/js/photo-view.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { toText } from "/static/common/js/table-edits.js";
import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";

const byId = (id) => document.getElementById(id);
const banner = createBanner();
const editor = new TableEditor({ onChange: showVerdict });
const view = new LiveView({ onTable, onState, onPhoto, onTile: (...at) => editor.changeTile(...at) });

/** What the editor holds: `{version}` of the live table or a `{photo}`, and the sets as `told`. */
let table = null;
let lastSaid = null;

const inWords = (sets) => JSON.stringify(sets.map(({ tiles, doubt }) => [tiles.map(({ tile, sure }) => [tile, sure !== false]), doubt ?? null]));

async function onTable(reading) {
  const next = (table = { version: reading.version, told: null });
  const picture = await view.picture(reading);
  if (table !== next) return;
  document.querySelector("dialog[open]:has(.tile):not(:has(form))")?.close(); // it asks about tiles that have moved
  next.told = inWords(reading.sets);
  editor.load(reading.sets, picture);
}

async function onPhoto() {
  const file = await choosePhoto({ capture: true });
  if (!file) return;
  try {
    const { sets, preview } = await readPhoto(file, settings());
    table = { photo: await loadPicture(preview) };
    lastSaid = null;
    await editor.load(sets, table.photo);
  } catch (error) {
    showNotice(error.message);
  }
}

function onState({ camera, shown }) {
  // A phone that was paired to be the camera goes along when the computer opens a game.
  if (sentToFilm && shown && shown !== location.pathname) location.replace(`${shown}?camera`);
  byId("verdict").hidden = !table || !(table.photo || (camera && !view.testing));
  byId("page").classList.toggle("watching", !byId("verdict").hidden);
}

async function keepCorrection(sets) {
  const current = table;
  if (!current.told || current.told === inWords(sets)) return;
  current.told = inWords(sets);
  try {
    current.version = await view.correct(sets, current.version);
  } catch (error) {
    showNotice(error.message);
  }
}

function showVerdict(sets, verdict) {
  keepCorrection(sets);
  const shown = sets.length ? verdict : { status: "empty", message: _("Make a set, and I will check it.") };
  banner.show(shown);
  setChildren(byId("photo"), table.photo && photoView(table.photo, sets, { onTile: (...at) => editor.changeTile(...at) }));
  const saying = `${shown?.message} ${toText(sets).split(" | ").sort()}`;
  if (shown && saying !== lastSaid) announce(shown);
  lastSaid = saying;
}

onSettingsChange(() => table && editor.refresh());
byId("camera").append(view.element);
byId("banner").append(banner.element);
byId("editor").append(editor.element);
view.resume();
