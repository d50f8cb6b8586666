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

const isUnsure = ({ tiles, doubt }) => Boolean(doubt) || tiles.some(({ sure }) => sure === false);

/** Resolves to the sight with its first doubt answered, or to undefined. */
async function askAboutDoubt(sight, options) {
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

/** Resolves to a function that draws the sight for correcting, and calls `done(sets)` at the end. */
export async function tableCorrector(sight, options) {
  const editor = new TableEditor({ options: () => options, judged: false });
  await editor.load(sight.sets, sight.preview && (await loadPicture(sight.preview)));
  return (done) => [
    sight.preview && spotView(sight.preview, outlinesOf(sight.sets)),
    editor.element,
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => done(editor.sets) }),
  ];
}

/** Resolves to the sight as someone corrected it, or to undefined. */
export async function corrected(sight, options, title = _("Did I read a tile wrong? Tap it.")) {
  const sets = await openDialog(title, await tableCorrector(sight, options));
  return sets && withoutDoubts({ ...sight, sets }, options);
}
