// Gets a child's rack, from a photo or from taps. It lives only in this view and in one request.

import { readPhoto } from "../api.js";
import { button, h, setChildren } from "../dom.js";
import { takePhoto } from "../photo-picker.js";
import { _ } from "../sentences.js";
import { codesOf } from "../set.js";
import { boxOf } from "../settings.js";
import { fromText } from "../table-edits.js";
import { tilePicker } from "../tile-picker.js";
import { tileView } from "../tile.js";
import { withoutDoubts } from "../doubts.js";

const contents = (set) => codesOf(set).sort().join();

/** Resolves to the tiles in a photo, less the table's own sets; or to undefined if the child gives up. */
async function tilesIn(photo, table, options) {
  const reading = await readPhoto(photo, options);
  const lying = fromText(table).map(contents);
  const others = reading.sets.filter((set) => !lying.includes(contents(set)));
  const tiles = (others.length ? others : reading.sets).flatMap((set) => set.tiles);
  if (!tiles.length) throw new Error([reading.message, ...reading.advice_messages].join(" "));
  const sight = await withoutDoubts({ sets: [{ tiles }], preview: reading.preview }, options);
  return sight?.sets.flatMap(codesOf);
}

/** Returns `{element, controls}`. `onDone(codes)` may be called again, after a refusal. */
export function rackEntry({ table, options, onDone, onTrouble }) {
  let codes = [];
  const rack = h("div", { class: "tiles centred on-rack", role: "group", "aria-label": _("Your rack"), "aria-live": "polite", tabindex: -1 });
  const done = button(_("Done"), { icon: "valid", kind: "primary big", onclick: () => onDone(codes) });
  const camera = button(_("Take a photo"), { icon: "camera", kind: "big round", onclick: photograph });

  function show(next) {
    codes = next;
    done.disabled = !codes.length;
    const takeBack = (place) => {
      show(codes.filter((_code, at) => at !== place));
      rack.focus();
    };
    setChildren(rack, codes.map((code, place) => tileView(code, { title: _("Remove it"), onclick: () => takeBack(place) })));
  }

  async function photograph() {
    const photo = await takePhoto();
    if (!photo) return;
    camera.setAttribute("aria-busy", "true");
    try {
      show((await tilesIn(photo, table, options)) ?? codes);
    } catch (error) {
      onTrouble(error);
    }
    camera.removeAttribute("aria-busy");
  }

  show([]);
  const picker = tilePicker(boxOf(options), (code) => show([...codes, code]));
  return { element: h("div", { class: "board rack-entry" }, rack, picker), controls: [camera, done] };
}
