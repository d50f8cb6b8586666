// Learns a box from one photo, and shows the boxes that have been learned.

import { byId } from "/static/common/js/by-id.js";
import { form, get, post, request } from "/static/common/js/api.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { offerView } from "/static/common/js/offers.js";
import { acceptDroppedPhotos, choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { choices, onSettingsChange, presetOf, saveSettings, settings } from "/static/common/js/settings.js";
import { badge, blanks, JOKER, tileRow } from "/static/common/js/tile.js";
import { boxView, rowsOf } from "./box-view.js";

const PATH = "/api/boxes";

let boxes = [];
let learning = false;

function draw() {
  const focused = byId("boxes").contains(document.activeElement);
  const inUse = ({ name }) => name === settings().tiles;
  const inOrder = [...boxes].sort((a, b) => inUse(b) - inUse(a));
  setChildren(byId("boxes"), inOrder.map((box) => boxView(box, inUse(box), { use, forget, remove })));
  if (focused) byId("boxes").focus({ preventScroll: true });
  warnOfReplacing();
}

function warnOfReplacing() {
  const typed = byId("name").value.trim().toLowerCase();
  byId("replaces").hidden = !boxes.some(({ name }) => name.toLowerCase() === typed);
}

/** Shows the boxes that a request answers with. */
async function update(answer) {
  try {
    ({ boxes } = await answer);
    choices.boxes = boxes;
    clearNotice();
    saveSettings(settings()); // drops a box that is gone, and takes a relearned box's inks
  } catch (error) {
    showNotice(error.message);
  }
}

const use = ({ name }) => saveSettings({ ...settings(), tiles: name });
const query = ({ name }) => new URLSearchParams({ name });
const forget = (box) => update(request("DELETE", `${PATH}/corrections?${query(box)}`));

async function remove(box) {
  const sure = await openDialog(_("Delete these tiles?"), (close) => [
    h("p", {}, _("To get “{name}” back, you will need a new photo.", { name: box.name })),
    button(_("Delete"), { icon: "bin", kind: "primary", onclick: () => close(true) }),
  ]);
  if (!sure) return;
  setChildren(byId("outcome"));
  await update(request("DELETE", `${PATH}?${query(box)}`));
}

function tell(status, message, ...more) {
  const words = h("div", {}, h("p", {}, message), more);
  setChildren(byId("outcome"), h("div", { class: "banner", "data-status": status }, badge(status), words));
  byId("outcome").focus({ preventScroll: true });
  byId("outcome").scrollIntoView();
}

/** A box that counts further than the chosen rules do. */
function classicOffer({ highest, inks }) {
  if (highest <= presetOf(settings()).highest) return null;
  const offer = h(
    "div",
    { class: "stack classic" },
    h("p", {}, _("These look like classic tiles.")),
    offerView({ looks_like: { rules: "classic", inks } }),
    h("p", { class: "soft" }, _("For the kids' rules, leave 11, 12 and 13 in the box.")),
  );
  offer.querySelector("button").addEventListener("click", () => offer.remove());
  return offer;
}

async function learn(photo) {
  if (!photo || learning) return;
  learning = true;
  tell("empty", _("Let me look…"));
  try {
    const learned = await post(PATH, form({ name: byId("name").value, photo }));
    await update(get(PATH));
    use(learned);
    const leftOut = [...learned.missing, ...learned.misplaced];
    const advice = h("p", { class: "soft" }, _("You can play already. To learn them all, put these right and take a new photo."));
    const classic = classicOffer(learned);
    if (leftOut.length) tell("unsure", learned.message, tileRow(leftOut, "small"), !learned.kept && advice, classic);
    else tell("valid", learned.message, classic, h("a", { class: `button ${classic ? "" : "primary"}`, href: "/check" }, _("Try them out")));
  } catch (error) {
    tell("invalid", error.message);
  }
  learning = false;
}

const example = [...rowsOf(choices.presets[0]), [JOKER, JOKER]];
setChildren(byId("how"), example.map((row) => tileRow(row)));
byId("how").lastChild.append(...blanks(3));
byId("take").addEventListener("click", async () => learn(await takePhoto()));
byId("choose").addEventListener("click", async () => learn(await choosePhoto()));
byId("name").addEventListener("input", warnOfReplacing);
acceptDroppedPhotos(learn);
onSettingsChange(draw);
update(get(PATH));
