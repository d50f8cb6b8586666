// The first page: from a photo, a sample or nothing to a table with its verdict.

import { readPhoto } from "/static/common/js/api.js";
import { announce, createBanner } from "/static/common/js/banner.js";
import { h, setChildren } from "/static/common/js/dom.js";
import { tabMemory } from "/static/common/js/memory.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { acceptDroppedPhotos, choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { loadPicture, photoView } from "/static/common/js/photo-view.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { badge, tileRow } from "/static/common/js/tile.js";

// Kept for this tab, so that a reload or a change of language loses no correction.
const SAVED = "table.1";

const byId = (id) => document.getElementById(id);
const banner = createBanner();
const editor = new TableEditor({ onChange: showVerdict });

/** What is being checked: `{file?, options?, preview?, picture?, advice?}`, or null at the start. */
let table = null;
let lastSaid = null;
/** Counts what was begun, so that a slow answer cannot replace a later one. */
let attempts = 0;

function showView(name) {
  for (const id of ["start", "looking", "result"]) byId(id).hidden = id !== name;
  if (document.querySelector("dialog[open]")) return;
  byId(name).querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showVerdict(sets, verdict) {
  if (!table) return;
  const { picture, preview, advice } = table;
  byId("figure").hidden = !picture;
  setChildren(byId("photo"), picture && photoView(picture, sets, { onTile: (...at) => editor.changeTile(...at) }));
  tabMemory.write(SAVED, { preview, sets: editor.sets });

  let shown = verdict && { ...verdict, advice_messages: advice };
  if (!picture && !sets.length) shown = { status: "empty", message: _("Make a set, and I will check it.") };
  banner.show(shown);
  const saying = JSON.stringify([shown?.message, sets.map(({ message }) => message)]);
  if (shown && saying !== lastSaid) announce(shown);
  lastSaid = saying;
}

async function open(next, sets) {
  table = { ...next, picture: next.preview && (await loadPicture(next.preview)) };
  lastSaid = null;
  await editor.load(sets, table.picture);
  if (history.state !== "result") history.pushState("result", "");
  showView("result");
}

/** Reads a file or the promise of one. On a failure, what was on the page comes back. */
async function read(source) {
  const attempt = ++attempts;
  const options = settings();
  try {
    const file = await source;
    if (!file) return;
    clearNotice();
    showView("looking");
    const { preview, sets, advice_messages: advice } = await readPhoto(file, options);
    if (attempt === attempts) await open({ file, options, preview, advice }, sets);
  } catch (error) {
    if (attempt !== attempts) return;
    showView(table ? "result" : "start");
    showNotice(error.message);
  }
}

async function sampleFile(button) {
  const response = await fetch(button.querySelector("img").src).catch(() => {
    throw new Error(_("I cannot reach the referee. Is it still running on the computer?"));
  });
  return new File([await response.blob()], button.dataset.sample);
}

/** Shows what the browser's history says: the start, or the table that was saved. */
function followHistory() {
  attempts += 1;
  table = null;
  document.querySelector("dialog[open]")?.close();
  const saved = history.state === "result" && tabMemory.read(SAVED);
  if (saved) open({ preview: saved.preview }, saved.sets);
  else showView("start");
}

const actions = {
  take: async () => read(await takePhoto()),
  choose: async () => read(await choosePhoto()),
  lay: () => open({}, []).then(() => editor.addSet()),
  back: () => history.back(),
};

for (const button of document.querySelectorAll("[data-do]")) button.addEventListener("click", actions[button.dataset.do]);
for (const button of document.querySelectorAll("[data-sample]")) button.addEventListener("click", () => read(sampleFile(button)));
acceptDroppedPhotos(read);
addEventListener("popstate", followHistory);
onSettingsChange(({ inks, tiles }) => {
  // Colours are read against the box's inks, so other inks or tiles need another look.
  if (table?.file && (inks !== table.options.inks || tiles !== table.options.tiles)) read(table.file);
  else if (table) editor.refresh();
});

const example = (codes) => h("div", { class: "row" }, tileRow(codes), badge("valid"));
byId("show").append(example(["R3", "R4", "J"]), example(["B7", "G7", "Y7"]));
byId("hop").append(tileRow(["R1", "B2", "G3"]));
byId("banner").append(banner.element);
byId("editor").append(editor.element);
if (history.state === "result") followHistory();
