// Asks about what is unclear in a reading, and lets someone correct it.

import { ask } from "./asking.js";
import { openDialog } from "./dialog.js";
import { loadPicture } from "./photo-view.js";
import { questionAbout } from "./questions.js";
import { boxOf } from "./settings.js";
import { TableEditor } from "./table-editor.js";
import { button, h } from "./dom.js";
import { outlinesOf, sideView, spotView } from "./evidence.js";
import { _ } from "./sentences.js";

export const isUnsure = ({ tiles, doubt }) => Boolean(doubt) || tiles.some(({ sure }) => sure === false);

/** Resolves to the sight with its first doubt answered, or to undefined. */
export async function askAboutDoubt(sight, options) {
  const { sets, preview } = sight;
  const index = sets.findIndex(isUnsure);
  const picture = preview && (await loadPicture(preview));
  const answered = await ask(_("Help me look"), (close) => {
    const change = async (next) => (await next) && close(next);
    return [
      sideView(null, sight, {}, { only: [index] }),
      questionAbout(sets, index, { box: boxOf(options), picture, change }),
      sight.advice?.map((tip) => h("p", { class: "soft" }, tip)),
    ];
  });
  return answered && { ...sight, sets: answered };
}

/** Resolves to the sight with no doubt left, or to undefined. */
export async function withoutDoubts(sight, options) {
  let now = sight;
  while (now?.sets.some(isUnsure)) now = await askAboutDoubt(now, options);
  return now;
}

/** Resolves to the sight as someone corrected it, or to undefined. */
export async function corrected(sight, options, title = _("Did I read a tile wrong? Tap it.")) {
  const editor = new TableEditor({ options: () => options, judged: false });
  await editor.load(sight.sets, sight.preview && (await loadPicture(sight.preview)));
  const done = await openDialog(title, (close) => [
    sight.preview && spotView(sight.preview, outlinesOf(sight.sets)),
    editor.element,
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close(true) }),
  ]);
  return done && withoutDoubts({ ...sight, sets: editor.sets }, options);
}
