// @ts-check
// Lets someone tap a rack in, or put right what the camera made of it.

import { openDialog } from "../dialog.js";
import { button, h, setChildren } from "../dom.js";
import { _ } from "../sentences.js";
import { boxOf } from "../settings.js";
import { tileView } from "../tile.js";
import { tilePicker } from "../tile-picker.js";

/** @type {(seen: string, options: Api.Options) => Promise<string | undefined>} */
export function typeRack(seen, { rules = "", inks = "" }) {
  const codes = seen.split(" ").filter(Boolean);
  const rack = h("div", {
    class: "tiles centred on-rack",
    role: "group",
    "aria-label": _("Your rack"),
    "aria-live": "polite",
    tabindex: -1,
  });
  function show() {
    const takeBack = (/** @type {number} */ place) => [
      codes.splice(place, 1),
      show(),
      rack.focus(),
    ];
    setChildren(
      rack,
      codes.map((code, place) =>
        tileView(code, { title: _("Remove it"), onclick: () => takeBack(place) }),
      ),
    );
  }
  show();
  const picker = tilePicker(boxOf({ rules, inks }), (/** @type {string} */ code) => [
    codes.push(code),
    show(),
  ]);
  return openDialog(_("Tap my tiles in"), (/** @type {(rack: string) => void} */ close) => [
    h("div", { class: "board" }, rack, picker),
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close(codes.join(" ")) }),
  ]);
}
