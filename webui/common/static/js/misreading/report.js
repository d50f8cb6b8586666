// Saves a misread photo with its corrected labels, as a file that the family may choose to send.

import { form } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { _ } from "../sentences.js";
import { snapshot } from "./snapshot.js";

const KEPT_MS = 60_000; // Safari asks first, and fetches the file only after the answer

async function save({ photo, placed }, sets, upright) {
  const marked = sets.map(({ tiles }) => ({ tiles: tiles.map((seen) => ({ tile: seen.tile, outline: placed(upright(seen)) })) }));
  const body = form({ labels: JSON.stringify({ sets: marked }), photo });
  const response = await fetch("/api/reports", { method: "POST", body }).catch(() => {
    throw new Error(_("I cannot reach the referee. Is it still running on the computer?"));
  });
  if (!response.ok) throw new Error((await response.json()).message);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: response.headers.get("Content-Disposition").split("filename=")[1] }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** `upright(tile)` gives a tile's outline from its true top left. */
export async function reportMisreading(picture, sets, upright) {
  // What is shown is what is saved, also when a live camera has moved on.
  const shot = await snapshot(picture);
  const outcome = h("p", { role: "status" });
  const onclick = () =>
    save(shot, sets, upright).then(
      () => outcome.replaceChildren(_("Saved with your downloads. Thank you!")),
      (error) => outcome.replaceChildren(error.message),
    );
  return openDialog(_("Report a misreading"), () => [
    h("p", {}, _("Correct every tile first. The file holds this picture and the right tiles, and nothing else.")),
    h("div", { class: "photo" }, h("img", { src: shot.canvas.toDataURL("image/jpeg"), alt: _("The picture that will be saved") })),
    h("p", { class: "soft" }, _("Nothing is sent. If you like, pass the file on to the makers, so that the referee learns from it.")),
    button(_("Save the file"), { icon: "valid", kind: "primary", onclick }),
    outcome,
  ]);
}
