// @ts-check
// The steps that join a game under way: its table, its racks and whose turn it is.

import { readPhoto } from "/static/common/js/api.js";
import { counter } from "/static/common/js/asking.js";
import { button, h } from "/static/common/js/dom.js";
import { corrected } from "/static/common/js/doubts.js";
import { facts } from "/static/common/js/facts.js";
import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { avatar, nameView, playerButtons } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { settings } from "/static/common/js/settings.js";
import { choice } from "/static/common/js/settings-form.js";

/** @typedef {import("./steps.js").Step} Step */
/** @typedef {{name: string, picture: string}[]} Players */
/** @typedef {Pick<Api.NewGame, "sets" | "racks" | "opened" | "first">} UnderWay */

/** @type {(draft: UnderWay, live: () => Api.LiveReading | null) => Step} */
const tableStep = (draft, live) => ({
  title: _("Show me the table"),
  build(next) {
    /** @param {() => Promise<{sets: unknown[]} | undefined | null>} look */
    const from = (look, title = _("Did I read a tile wrong? Tap it.")) =>
      reported(async () => {
        const seen = await look();
        const sets = seen && (await corrected(seen, settings(), title))?.sets;
        if (!sets) return;
        draft.sets = sets;
        next();
      });
    /** @param {() => Promise<Blob | undefined>} get */
    const inPhoto = (get) => async () => {
      const photo = await get();
      return photo && readPhoto(photo, { ...settings(), racks: "likely" });
    };
    const inView = async () => live() ?? inPhoto(takePhoto)();
    const layOut = from(async () => ({ sets: draft.sets ?? [] }), _("Lay out tiles"));
    return [
      button(_("Take a photo"), { icon: "camera", kind: "primary big", onclick: from(inView) }),
      h(
        "div",
        { class: "pair" },
        button(_("Choose a photo"), { icon: "picture", onclick: from(inPhoto(choosePhoto)) }),
        button(_("Lay out tiles"), { icon: "tiles", onclick: layOut }),
      ),
    ];
  },
});

/** @type {(draft: UnderWay, players: Players) => Step} */
const racksStep = (draft, players) => ({
  title: _("Count the racks"),
  build(next) {
    const { hand, tiles } = facts.boxes[settings().rules];
    const rows = players.map((player, seat) => {
      const question = _("How many tiles does {name} have?", { name: player.name });
      const label = `${player.name}: ${_("Opened")}`;
      const box = { type: "checkbox", checked: draft.opened?.[seat], "aria-label": label };
      const count = counter(question, draft.racks?.[seat] ?? hand, 1, tiles);
      return { player, count, opened: choice(box, _("Opened")) };
    });
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      draft.racks = rows.map(({ count }) => count.value());
      draft.opened = rows.map(({ opened }) => opened.control.checked);
      next();
    }
    const cards = rows.map(({ player, count, opened }) =>
      h(
        "div",
        { class: "card row dealt" },
        avatar(player),
        nameView(player),
        count.element,
        opened,
      ),
    );
    const submit = button(_("Next"), { icon: "next", kind: "primary big", type: "submit" });
    return h("form", { class: "stack", onsubmit }, cards, submit);
  },
});

/** @type {(players: Players, live: () => Api.LiveReading | null, start: (fields: UnderWay) => unknown) => Step[]} */
export function joiningSteps(players, live, start) {
  /** @type {UnderWay} */
  const draft = {};
  /** @param {number} first */
  const pick = (first) => start({ ...draft, first });
  const turn = { title: _("Whose turn is it?"), build: () => playerButtons(players, pick) };
  return [tableStep(draft, live), racksStep(draft, players), turn];
}
