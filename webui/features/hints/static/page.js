// A hint outside a game: first the table, which everyone may see, and then the hint.

import { byId } from "/static/common/js/by-id.js";
import { readPhoto } from "/static/common/js/api.js";
import { openDialog } from "/static/common/js/dialog.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { showNotice } from "/static/common/js/notice.js";
import { offerView } from "/static/common/js/offers.js";
import { takePhoto } from "/static/common/js/photo-picker.js";
import { loadPicture } from "/static/common/js/photo-view.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { say } from "/static/common/js/speech.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { toText } from "/static/common/js/table-edits.js";
import { badge } from "/static/common/js/tile.js";
import { choose, chosenAmong, faceButton, loadChildren } from "/static/common/js/children.js";
import { createVoiceCard } from "/static/common/js/voice-card.js";
import { giveHint } from "/static/common/js/hint/hint.js";

const card = createVoiceCard();
const editor = new TableEditor({ onChange: showVerdict });

function showVerdict(sets, verdict) {
  const ready = !sets.length || verdict?.status === "valid";
  byId("ask").disabled = !ready;
  setChildren(byId("offer"), offerView(verdict));
  if (!sets.length) card.show([icon("camera"), icon("tiles")], _("What lies on the table? Take a photo, or tap the tiles in."), { more: _("Then tap the yellow button.") });
  else if (verdict) card.show(badge(verdict.status), verdict.message, { status: verdict.status, more: ready ? _("Then tap the yellow button.") : "" });
}

async function photograph() {
  const photo = await takePhoto();
  if (!photo) return;
  card.show(icon("magnifier"), _("Let me look…"));
  const { sets, preview } = await readPhoto(photo, settings());
  await editor.load(sets, await loadPicture(preview));
}

/** Only where some child has a limit does it matter who asks. */
async function ask() {
  const children = await loadChildren();
  let child = chosenAmong(children);
  if (!child && children.some(({ hint_limit: limit }) => limit !== null)) {
    const question = _("Who wants a hint? Tap your animal.");
    say(question);
    child = await openDialog(question, (close) => h("div", { class: "faces" }, children.map((one) => faceButton(one, () => close(one)))));
    if (!child) return;
    choose(child);
  }
  await giveHint({ table: toText(editor.sets), options: settings(), opened: byId("opened").checked, child: child?.id });
}

for (const [id, action] of Object.entries({ photograph, ask })) {
  byId(id).addEventListener("click", async () => {
    byId(id).inert = true;
    await action().catch((error) => editor.refresh().then(() => showNotice(error.message)));
    byId(id).inert = false;
  });
}
byId("opening").addEventListener("change", ({ target }) => say(target.closest("label").textContent));
onSettingsChange(() => editor.refresh());
setChildren(byId("card"), card.element);
setChildren(byId("editor"), editor.element);
editor.load([]);
