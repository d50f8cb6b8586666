// The table editor's dialogs. Each resolves to the changed table, or to undefined.

import { openDialog } from "./dialog.js";
import { button, h, icon, setChildren } from "./dom.js";
import { cropView } from "./photo-view.js";
import { _ } from "./sentences.js";
import { codesOf } from "./set.js";
import * as edits from "./table-edits.js";
import { tilePicker } from "./tile-picker.js";
import { inkOf, tileName, tileRow, tileView } from "./tile.js";

export function changeTile(sets, index, place, { box, picture }) {
  const { tile, outline } = sets[index].tiles[place];
  return openDialog(_("Which tile is this?"), (close) => [
    picture && outline && h("div", { class: "row centred" }, cropView(picture, outline)),
    tilePicker(box, (code) => close(edits.setTile(sets, index, place, code)), { current: tile }),
    button(_("Remove it"), { icon: "bin", onclick: () => close(edits.removeTile(sets, index, place)) }),
  ]);
}

export function addTile(sets, index, { box }) {
  const codes = codesOf(sets[index]);
  return openDialog(_("Add a tile"), (close) => [
    tileRow(codes, "small centred"),
    tilePicker(box, (code) => close(edits.addTile(sets, index, code)), { ink: codes.map(inkOf).findLast(Boolean) }),
  ]);
}

/** Resolves to the codes that were tapped, however the dialog is closed. */
async function pickTiles(title, box, start = []) {
  const codes = [...start];
  const rack = h("div", { class: "tiles centred rack", role: "group", "aria-live": "polite", "aria-label": title, tabindex: -1 });
  function show() {
    const takeBack = (place) => {
      codes.splice(place, 1);
      show();
      rack.focus();
    };
    setChildren(rack, codes.map((code, place) => tileView(code, { title: _("Remove it"), onclick: () => takeBack(place) })));
  }
  function pick(code) {
    codes.push(code);
    show();
  }
  show();
  await openDialog(title, (close) => [
    rack,
    tilePicker(box, pick),
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close() }),
  ]);
  return codes;
}

export async function addSet(sets, { box }) {
  const codes = await pickTiles(_("New set"), box);
  return codes.length ? edits.addSet(sets, codes) : undefined;
}

export function splitOrJoin(sets, index) {
  const cut = (code, place, close) =>
    button(_("Split before {tile}", { tile: tileName(code) }), {
      icon: "split",
      kind: "round",
      onclick: () => close(edits.split(sets, index, place)),
    });
  const offer = (other, close) => {
    const onclick = () => close(edits.join(sets, Math.min(index, other), Math.max(index, other)));
    return h("button", { type: "button", class: "button", onclick }, icon("join"), tileRow(codesOf(sets[other]), "small"));
  };
  return openDialog(_("Split or join"), (close) => [
    h("div", { class: "tiles centred" }, codesOf(sets[index]).map((code, place) => [place > 0 && cut(code, place, close), tileView(code)])),
    sets.length > 1 && h("h3", {}, _("Join with which set?")),
    sets.map((_set, other) => other !== index && offer(other, close)),
  ]);
}
