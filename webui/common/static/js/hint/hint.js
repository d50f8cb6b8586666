// A hint from start to end, in a dialog that covers the page. Closing it forgets the rack.

import { post } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, h, icon, setChildren } from "../dom.js";
import { _ } from "../sentences.js";
import { badge, blanks } from "../tile.js";
import { nextButton } from "../buttons.js";
import { pauseWatching } from "../stream.js";
import { createVoiceCard } from "../voice-card.js";
import { rackEntry } from "./rack.js";
import { reveal } from "./reveal.js";

const poster = (...parts) => h("p", { class: "poster", "aria-hidden": "true" }, parts);

function ending({ card, stage, controls, close }, picture, sentence) {
  card.show(icon("bulb"), sentence);
  setChildren(stage, picture);
  setChildren(controls, button(_("Done"), { icon: "valid", kind: "primary big", onclick: () => close() }));
  controls.firstChild.focus();
}

function drawATile(view) {
  const pile = h("span", { class: "draw-pile" }, blanks(3));
  ending(view, poster(pile, icon("next"), h("span", { class: "on-rack" }, blanks(1, "arriving"))), _("No tile fits. Draw a tile."));
}

function askForRack(view, { table, options, look, ...asker }) {
  // The message may name a tile on the rack, and those who look away can still hear.
  const onTrouble = (error) => view.card.show(badge("unsure"), error.message, { status: "unsure", instead: _("Something is not right. Look at your tiles again.") });
  async function onDone(codes, laid) {
    const position = { table: laid ?? table, rack: codes.join(" ") };
    view.controls.inert = true; // a double tap must not cost two hints
    const hints = await post("/api/hints", { ...options, ...position, ...asker }).catch(onTrouble);
    view.controls.inert = false;
    if (!hints || !view.stage.isConnected) return;
    if (hints.simplest) return reveal(hints, position, view);
    if (hints.instead) ending(view, poster(icon("bulb", "spent")), hints.instead);
    else drawATile(view);
    const lookAgain = () => look().then((seen) => seen && onDone(codes, seen), onTrouble);
    if (look && !laid) view.controls.append(button(_("I have laid tiles already"), { icon: "camera", onclick: lookAgain }));
  }
  const { element, controls } = rackEntry({ table, options, onDone, onTrouble });
  view.card.show([icon("pointing"), icon("camera")], _("Tap the tiles that you have, or show your rack to the camera."), { more: _("Then tap the yellow button.") });
  setChildren(view.stage, element);
  setChildren(view.controls, controls);
  element.firstChild.focus();
}

async function begin(view, turn) {
  let left;
  try {
    left = (await post("/api/hints/allowance", { player: turn.player, child: turn.child })).hints_left;
  } catch (error) {
    return ending(view, poster(badge("unsure")), error.message);
  }
  if (left === 0) return ending(view, poster(icon("bulb", "spent")), _("No more hints today. You can do it yourself!"));
  view.card.show(icon("bulb"), _("Everyone else, look away!"), { more: _("Then tap the yellow button.") });
  const lamps = left !== null && h("p", { class: "row centred lamps" }, Array.from({ length: left }, () => icon("bulb")), h("span", { class: "soft" }, _("Hints left today: {n}", { n: left })));
  setChildren(view.stage, poster(icon("look-away")), lamps);
  setChildren(view.controls, nextButton(() => askForRack(view, turn)));
  return view.controls.firstChild.focus();
}

/**
 * `turn` is `{table, options}` and any more fields of the request. Its `look()`, if any, resolves to the
 * table as it lies by now. Resolves when the dialog has closed, which `signal` can force.
 */
export async function giveHint(turn, signal) {
  const resume = pauseWatching();
  const notice = document.getElementById("notice");
  await openDialog(_("Hint"), (close) => {
    const view = { card: createVoiceCard(), stage: h("div", { class: "stack" }), controls: h("div", { class: "row centred buttons" }), close };
    signal?.addEventListener("abort", () => close());
    begin(view, turn);
    // The dialog would hide the page's notice, which tells of a camera that cannot be used.
    return h("div", { class: "stack hint" }, view.card.element, view.stage, view.controls, notice);
  });
  document.body.append(notice);
  resume();
}
