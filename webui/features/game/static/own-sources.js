// The table sources that need no live camera: a photo, and tiles laid out on the screen.

import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { TableEditor } from "/static/common/js/table-editor.js";
import { fromText } from "/static/common/js/table-edits.js";
import { withViewfinderCut } from "./area.js";
import { clearRefusal } from "./refusal.js";
import { readSight } from "./sights.js";
import { currentGame, gamePath, onGame } from "./state.js";

export const sightIn = (photo) => readSight(gamePath("/read"), photo);

/** A draw takes no photo: it stays one tap. */
const fromPhotos = (getPhoto) => ({
  wholePhoto: getPhoto,
  async look({ draw }) {
    if (draw) return null;
    const photo = await withViewfinderCut(currentGame().area, getPhoto());
    return photo && sightIn(photo);
  },
});

function onScreen() {
  const editor = new TableEditor({ options: () => currentGame().options, judged: false, onChange: clearRefusal });
  const reset = () => editor.load(fromText(currentGame().table));
  onGame((game, previous) => (game.table !== previous?.table || game.turn !== previous.turn) && reset());
  return { reset, start: (slot) => slot.append(editor.element), look: () => ({ sets: editor.sets }) };
}

export const ownSources = () => [
  { name: "photo", label: _("Take a photo"), icon: "camera", ...fromPhotos(takePhoto) },
  { name: "file", label: _("Choose a photo"), icon: "picture", ...fromPhotos(choosePhoto) },
  { name: "screen", label: _("Lay out tiles"), icon: "tiles", ...onScreen() },
];
