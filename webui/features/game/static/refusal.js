// Why a turn was not accepted: the rule, the tiles at fault and the ways on.

import { announce, createBanner } from "/static/common/js/banner.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { markedSets, setView } from "/static/common/js/set.js";
import { beforeAndAfter, rulesView } from "/static/common/js/evidence.js";
import { holdButton } from "/static/common/js/asking.js";
import { showPutBack } from "./put-back.js";

const panel = document.getElementById("refusal");
const banner = createBanner();
let steps = [];

panel.before(banner.element);

export function clearRefusal() {
  steps = [];
  banner.show(null);
  panel.replaceChildren();
}

function tryAgain() {
  const heading = document.getElementById("whose");
  clearRefusal();
  heading.focus({ preventScroll: true });
  heading.scrollIntoView({ block: "nearest" });
}

export async function putBack() {
  if (await showPutBack(steps)) tryAgain();
}

const isStray = ({ tiles }, index, { played = [] }) => tiles.length === 1 && played.some(([set]) => set === index);

/** `ways` is `{misread(), ignore(tile), allow()}`. */
export function showRefusal(verdict, sight, ways) {
  steps = verdict.put_back;
  const faults = markedSets(verdict).map((set, index) => {
    const stray = isStray(set, index, verdict) && button(_("Ignore this stray tile"), { icon: "bin", onclick: () => ways.ignore(set.tiles[0].tile) });
    // A good set that holds a tile at fault must not be praised.
    if (set.status === "valid") return set.at.length > 0 && setView({ tiles: set.tiles, at: set.at });
    return setView(set, { below: stray });
  });
  const compare = () => openDialog(_("Before and after"), () => [beforeAndAfter(verdict.before, sight, verdict), rulesView(verdict)]);
  banner.show({ ...verdict, advice_messages: sight.advice });
  setChildren(
    panel,
    faults.some(Boolean) && h("ul", { class: "sets", "aria-label": _("Sets") }, faults),
    verdict.rules.map((rule) => h("p", { class: "rule" }, rule)),
    h(
      "div",
      { class: "ways" },
      button(_("Try again"), { icon: "once-more", kind: "primary", onclick: tryAgain }),
      steps.length > 0 && button(_("Show me how to put it back"), { icon: "undo", onclick: putBack }),
    ),
    h(
      "div",
      { class: "row centred lesser" },
      button(_("Before and after"), { icon: "scales", kind: "quiet", onclick: compare }),
      sight.preview && button(_("You read it wrong"), { icon: "magnifier", kind: "quiet", onclick: ways.misread }),
      holdButton(_("Allow it"), ways.allow, { kind: "quiet" }),
    ),
  );
  banner.element.scrollIntoView({ block: "nearest" });
  announce(verdict);
}
