// "Was that allowed?": the verdict on any two tables, with no game running.

import { post } from "/static/common/js/api.js";
import { announce, createBanner } from "/static/common/js/banner.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { clearNotice } from "/static/common/js/notice.js";
import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { markedSets, setView } from "/static/common/js/set.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { toText } from "/static/common/js/table-edits.js";
import { beforeAndAfter, playView, rulesView, sideView } from "/static/common/js/evidence.js";
import { corrected, withoutDoubts } from "/static/common/js/doubts.js";
import { reported } from "/static/common/js/reported.js";
import { readSight, sightFields } from "./sights.js";

const byId = (id) => document.getElementById(id);
const banner = createBanner();
const sights = { before: null, after: null };

function sideControls(side, caption, judged) {
  const use = (getSight) =>
    reported(async () => {
      const sight = await getSight();
      if (!sight) return;
      sights[side] = sight;
      await judge();
    });
  const from = (getPhoto) =>
    use(async () => {
      const photo = await getPhoto();
      return photo && withoutDoubts(await readSight("/api/area/read", photo, settings()), settings());
    });
  const edit = use(() => (sights[side] ? corrected(sights[side], settings()) : corrected({ sets: [] }, settings(), _("Lay out tiles"))));
  return h(
    "section",
    { class: "card stack", "aria-label": caption },
    h("h2", {}, caption),
    sights[side] && !judged && sideView(null, sights[side]),
    h(
      "div",
      { class: "row" },
      button(_("Take a photo"), { icon: "camera", kind: "round primary", onclick: from(takePhoto) }),
      button(_("Choose a photo"), { icon: "picture", kind: "round", onclick: from(choosePhoto) }),
      button(_("Lay out tiles"), { icon: "tiles", kind: "round", onclick: edit }),
    ),
  );
}

function show(verdict) {
  setChildren(byId("sides"), sideControls("before", _("Before"), verdict), sideControls("after", _("After"), verdict));
  banner.show(verdict);
  const faults = verdict ? markedSets(verdict).filter(({ status }) => status === "invalid") : [];
  setChildren(
    byId("evidence"),
    verdict && [
      rulesView({ ...verdict, notes: [] }),
      verdict.status === "valid" && playView(verdict),
      faults.length > 0 && h("ul", { class: "sets", "aria-label": _("Sets") }, faults.map((set) => setView(set))),
      beforeAndAfter(sights.before, sights.after, verdict),
    ],
  );
}

async function compare(after) {
  const { before } = sights;
  const fields = { ...settings(), before: toText(before.sets), opened: byId("opened").checked, ...sightFields(after) };
  return { ...(await post("/api/compare", fields)), before };
}

async function judge() {
  clearNotice();
  show(null);
  if (!sights.before || !sights.after) return;
  const verdict = await compare(sights.after);
  show(verdict);
  announce(verdict);
}

byId("banner").append(banner.element);
byId("opened").addEventListener("change", reported(judge));
onSettingsChange(reported(judge));
show(null);
