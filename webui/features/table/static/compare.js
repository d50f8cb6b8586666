// @ts-check
// The verdict on the turn between any two tables.

import { post } from "/static/common/js/api.js";
import { ask, yesOrNo } from "/static/common/js/asking.js";
import { announce, createBanner } from "/static/common/js/banner.js";
import { byId } from "/static/common/js/by-id.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { corrected, withoutDoubts } from "/static/common/js/doubts.js";
import { sideView } from "/static/common/js/evidence.js";
import { tabMemory } from "/static/common/js/memory.js";
import { clearNotice } from "/static/common/js/notice.js";
import { heldBack } from "/static/common/js/offers.js";
import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { toText, unjudged } from "/static/common/js/table-edits.js";
import { turnEvidence } from "/static/common/js/turn-evidence.js";
import { readAskingAboutRacks } from "./reading.js";
import { isShown } from "./views.js";

/** @typedef {"before" | "after"} When */

const SAVED = "compare.1";

const banner = createBanner();
const opened = /** @type {HTMLInputElement} */ (byId("opened"));
/** @type {Record<When, Api.Side | null> & {opened: boolean, confirmed?: boolean}} */
const tables = tabMemory.read(SAVED) ?? { before: null, after: null, opened: true };
/** @type {Set<When>} */
const reading = new Set();
/** Counts what was begun, so that a slow verdict cannot stand beside a later photo. */
let attempts = 0;

/**
 * A photo that shows no tiles is more often a bad photo than the start of a game.
 * @param {Api.Side} side
 */
async function believed(side) {
  if (side.sets.length || !side.preview) return side;
  const question = _("I see no tiles here. Was the table really empty?");
  const answer = await ask(question, (/** @type {Function} */ close) => [
    h("div", { class: "photo asked" }, h("img", { src: side.preview?.url, alt: "" })),
    yesOrNo(close),
  ]);
  return answer ? side : undefined;
}

/**
 * No ruling stays up while `getSide` works. If that comes to nothing, the side stays as it was.
 * @param {When} when
 * @param {() => Promise<Api.Side | undefined>} getSide
 */
async function replace(when, getSide) {
  attempts += 1;
  reading.add(when);
  clearNotice();
  draw(null);
  await reported(async () => {
    let side = await getSide();
    if (side && when === "before") side = await believed(side);
    if (!side) return;
    tables[when] = { sets: unjudged(side.sets), preview: side.preview ?? null };
    tables.confirmed = false;
  })();
  reading.delete(when);
  await judge();
}

/** @param {Api.Side} side */
const settled = (side) => withoutDoubts(side, settings());

/**
 * @param {When} when
 * @param {Blob | undefined} photo
 */
async function readInto(when, photo) {
  if (!photo) return;
  await replace(when, async () => {
    const [side] = await readAskingAboutRacks(photo);
    // Of another box every black tile is in doubt, and one button answers for all of them.
    return side.looks_like ? side : settled(side);
  });
}

/**
 * @param {When} when
 * @param {string} caption
 * @param {boolean} judged
 */
function sideCard(when, caption, judged) {
  const side = tables[when];
  /** @type {(label: string, name: string, onclick: () => unknown, kind?: string) => unknown} */
  const tool = (label, name, onclick, kind = "") =>
    button(label, { icon: name, kind: `round ${kind}`, onclick, disabled: reading.has(when) });
  const title = side ? undefined : _("Lay out tiles");
  const edit = () => replace(when, () => corrected(side ?? { sets: [] }, settings(), title));
  const waiting = reading.has(when) ? [icon("magnifier"), _("Let me look…")] : icon("picture");
  const shown = side && !reading.has(when) && sideView(null, side);
  return h(
    "section",
    { class: "card stack compared", "aria-label": caption },
    h("h2", {}, caption),
    !judged && (shown || h("p", { class: "blank" }, waiting)),
    h(
      "div",
      { class: "row centred" },
      tool(
        _("Take a photo"),
        "camera",
        async () => readInto(when, await takePhoto()),
        side ? "" : "primary",
      ),
      tool(_("Choose a photo"), "picture", async () => readInto(when, await choosePhoto())),
      tool(side ? _("Correct the tiles") : _("Lay out tiles"), "tiles", edit),
    ),
  );
}

/** @param {Api.TurnVerdict | null} verdict */
function draw(verdict) {
  const { before, after } = tables;
  const shown = verdict && heldBack(verdict);
  const ruled = before && after && verdict && shown === verdict;
  const cards = [sideCard("before", _("Before"), !!ruled), sideCard("after", _("After"), !!ruled)];
  setChildren(byId("sides"), cards);
  banner.show(shown);
  setChildren(byId("evidence"), ruled && turnEvidence(before, after, verdict));
  return shown;
}

async function judge() {
  attempts += 1;
  const attempt = attempts;
  tabMemory.write(SAVED, tables);
  const { before, after } = tables;
  draw(null);
  if (!before || !after || reading.size) return;
  /** @type {Api.CompareRequest} */
  const asked = {
    ...settings(),
    before: toText(before.sets),
    sets: after.sets,
    opened: tables.opened,
  };
  const verdict = await reported(post)("/api/compare", asked);
  if (!verdict || attempt !== attempts) return;
  const mayBeMisread = verdict.suspects?.length && after.preview && !verdict.looks_like;
  if (mayBeMisread && !tables.confirmed) await confirm(before, after, verdict.suspects ?? []);
  else announce(draw(verdict));
}

/**
 * A misreading looks just like a stolen tile, so it is ruled out before anyone is blamed.
 * @param {Api.Side} before
 * @param {Api.Side} after
 * @param {Api.Suspicion[]} suspects
 */
async function confirm(before, after, suspects) {
  /** @type {(caption: string, side: Api.Side, when: When) => unknown} */
  const shown = (caption, side, when) => {
    const only = [...new Set(suspects.flatMap((suspect) => suspect[when]))];
    return sideView(caption, side, {}, { only });
  };
  const right = await ask(_("Have I read these tiles right?"), (/** @type {Function} */ close) => [
    h(
      "div",
      { class: "sides" },
      shown(_("Before"), before, "before"),
      shown(_("After"), after, "after"),
    ),
    yesOrNo(close),
  ]);
  if (right === false) await replace("after", () => corrected(after, settings()));
  if (right === undefined) {
    setChildren(
      byId("evidence"),
      button(_("Was that allowed?"), { icon: "scales", kind: "primary big", onclick: judge }),
    );
  }
  if (!right) return;
  tables.confirmed = true;
  await judge();
}

/** Shows the two tables that this tab has. */
export const showComparison = judge;

/** @param {Api.Side} before */
export function compareWith(before) {
  tables.before = tables.after = null;
  return replace("before", () => settled(before));
}

/** @param {Blob} photo */
export const addPhoto = (photo) => readInto(tables.before ? "after" : "before", photo);

opened.checked = tables.opened;
opened.addEventListener("change", () => {
  tables.opened = opened.checked;
  judge();
});
onSettingsChange(() => isShown("compare") && judge());
byId("ruling").append(banner.element);
