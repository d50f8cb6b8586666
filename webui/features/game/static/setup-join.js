// The steps that join a game under way: its table, its racks and whose turn it is.

import { button, h } from "/static/common/js/dom.js";
import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { choice } from "/static/common/js/settings-form.js";
import { settings } from "/static/common/js/settings.js";
import { withViewfinderCut } from "/static/common/js/camera/area.js";
import { corrected } from "/static/common/js/doubts.js";
import { avatar, nameView, playerButtons } from "/static/common/js/players.js";
import { counter } from "/static/common/js/asking.js";
import { facts } from "/static/common/js/facts.js";
import { reported } from "/static/common/js/reported.js";
import { readSight } from "./sights.js";
import { step, stepForm } from "./steps.js";

/** Sets `draft.sight`. */
export const askTable = (draft) =>
  step(_("Show me the table"), (next) => {
    const use = (sight) => sight && next((draft.sight = sight));
    const from = (getPhoto) =>
      reported(async () => {
        const photo = await withViewfinderCut(draft.area, getPhoto());
        const seen = photo && (await readSight("/api/area/read", photo, { ...settings(), area: JSON.stringify(draft.area) }));
        use(seen && (await corrected(seen, settings())));
      });
    const layOut = async () => use(await corrected({ sets: draft.sight?.sets ?? [] }, settings(), _("Lay out tiles")));
    return [
      button(_("Take a photo"), { icon: "camera", kind: "primary big", onclick: from(takePhoto) }),
      h(
        "div",
        { class: "pair" },
        button(_("Choose a photo"), { icon: "picture", onclick: from(choosePhoto) }),
        button(_("Lay out tiles"), { icon: "tiles", onclick: layOut }),
      ),
    ];
  });

/** Sets `draft.racks` and `draft.opened`. */
export function askRacks(draft) {
  const { hand, tiles } = facts.boxes[settings().rules];
  const rows = draft.players.map((player, seat) => ({
    player,
    count: counter(_("How many tiles does {name} have?", { name: player.name }), draft.racks?.[seat] ?? hand, 1, tiles),
    opened: choice({ type: "checkbox", checked: draft.opened?.[seat], "aria-label": `${player.name}: ${_("Opened")}` }, _("Opened")),
  }));
  const value = () =>
    Object.assign(draft, {
      racks: rows.map(({ count }) => count.value()),
      opened: rows.map(({ opened }) => opened.control.checked),
    });
  const cards = rows.map(({ player, count, opened }) => h("div", { class: "card row dealt" }, avatar(player), nameView(player), count.element, opened));
  return step(_("Count the racks"), (next) => stepForm(next, value, cards));
}

/** Sets `draft.first`. */
export const askWhoseTurn = (draft) =>
  step(_("Whose turn is it?"), (next) => playerButtons(draft.players, (seat) => next((draft.first = seat))));
