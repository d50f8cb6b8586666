// From nothing to a game: the players, the box, the play area and the deal.

import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { choosePhoto, takePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { settingsForm } from "/static/common/js/settings-form.js";
import { boxOf, onSettingsChange, saveSettings, settings } from "/static/common/js/settings.js";
import { JOKER, tileRow } from "/static/common/js/tile.js";
import { markArea } from "/static/common/js/camera/area.js";
import { facts } from "/static/common/js/facts.js";
import { reported } from "/static/common/js/reported.js";
import { askDeal, askMix, askWhoStarts } from "./setup-deal.js";
import { askRacks, askTable, askWhoseTurn } from "./setup-join.js";
import { askPlayers } from "./setup-players.js";
import { postSight } from "./sights.js";
import { BACK, nextButton, step } from "./steps.js";

const SMALL = "kids-small";

let redrawBox = () => {};
onSettingsChange(() => redrawBox());

function smallBoxPicture() {
  const { inks, highest } = boxOf({ ...settings(), rules: SMALL });
  const rows = inks.map((ink) => Array.from({ length: highest }, (_item, index) => ink + (index + 1)));
  const label = _("Take one tile of each number in each colour, and both jokers.");
  const picture = h("div", { class: "felt small-box", "aria-hidden": "true" }, [...rows, [JOKER, JOKER]].map((row) => tileRow(row)));
  return [h("p", {}, label), picture];
}

function askBox({ players, beginners }) {
  const offer = h("div", { class: "card stack" });
  const fields = h("div", { class: "card" }, settingsForm());
  const fits = (rules) => players.length <= facts.boxes[rules].most;
  return step(_("Which tiles do we play with?"), (next) => {
    const takeSmall = () => next(saveSettings({ ...settings(), rules: SMALL }));
    redrawBox = () => {
      const chosen = settings().rules === SMALL;
      offer.hidden = !fits(SMALL) || !(chosen || beginners);
      setChildren(
        offer,
        h("h2", {}, chosen ? _("Small version") : _("First time? Start with the small version")),
        smallBoxPicture(),
        !chosen && button(_("Use the small version"), { icon: "valid", kind: "primary", onclick: takeSmall }),
      );
    };
    redrawBox();
    const onclick = () => {
      const { rules } = settings();
      if (fits(rules)) next();
      else showNotice(_("This box is for {least} to {most} players.", { least: 2, most: facts.boxes[rules].most }));
    };
    return [offer, fields, nextButton({ onclick })];
  });
}

const askArea = (draft) =>
  step(_("Keep the racks secret"), (next) => {
    const use = (area) => area !== undefined && next((draft.area = area));
    const mark = (getPhoto) =>
      reported(async () => {
        const photo = await getPhoto();
        use(photo && (await markArea(photo, draft.area)));
      });
    return [
      h("div", { class: "felt area-sketch", "aria-hidden": "true" }, h("span", { class: "backs" }, icon("locked")), tileRow(["R3", "R4", "R5"]), h("span", { class: "backs" }, icon("locked"))),
      h("p", {}, _("For a grown-up: stand the camera where it will stay, and mark where the sets will lie. I never read, show or keep anything outside it.")),
      draft.area && button(_("Keep last game's play area"), { icon: "valid", kind: "primary big", onclick: () => next() }),
      h(
        "div",
        { class: "pair" },
        button(_("Take a photo"), { icon: "camera", kind: draft.area ? "" : "primary", onclick: mark(takePhoto) }),
        button(_("Choose a photo"), { icon: "picture", onclick: mark(choosePhoto) }),
      ),
      button(_("No rack will be in view"), { icon: "next", onclick: () => use(null) }),
    ];
  });

function create({ players, first, area, sight, racks, opened }) {
  const names = { players: players.map(({ name }) => name), pictures: players.map(({ picture }) => picture) };
  return postSight("/api/games", { ...settings(), ...names, first, area, racks, opened }, sight);
}

/** Resolves to the new game's `{id}`, or to undefined. `latest` is the game to start from, if any. */
export async function setUp(latest, underWay) {
  const players = latest?.players.map(({ name, picture }) => ({ name, picture })) ?? [];
  const draft = { players, area: latest?.area ?? null, beginners: !latest && !underWay };
  const steps = [askPlayers, askBox, askArea, ...(underWay ? [askTable, askRacks, askWhoseTurn] : [askMix, askWhoStarts, askDeal])];
  for (let at = 0; at >= 0; ) {
    const answer = await steps[at](draft);
    clearNotice();
    if (answer === BACK) at -= 1;
    else if (at + 1 < steps.length) at += 1;
    else {
      const game = await reported(create)(draft);
      if (game) return game;
    }
  }
  return undefined;
}
