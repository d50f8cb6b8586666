// The fields that choose the box and the house rules.

import { h } from "./dom.js";
import { _ } from "./sentences.js";
import { choices, presetOf, saveSettings, settings } from "./settings.js";
import { inkName, tileRow } from "./tile.js";

export const choice = (input, ...label) => h("label", { class: "choice" }, h("input", input), h("span", {}, label));

export const fieldset = (legend, items, kind = "") =>
  h("fieldset", {}, h("legend", {}, legend), h("div", { class: `choices ${kind}` }, items));

/** A form that saves every change at once. */
export function settingsForm() {
  const now = settings();
  const presets = choices.presets.map(({ name, label, about }) =>
    choice({ type: "radio", name: "rules", value: name, checked: name === now.rules }, label, h("small", {}, about)),
  );
  const inkSets = choices.ink_sets.map((inks) =>
    choice(
      { type: "radio", name: "inks", value: inks, checked: inks === now.inks, "aria-label": [...inks].map(inkName).join(", ") },
      tileRow([...inks].map((ink, index) => ink + (index + 1)), "small"),
    ),
  );
  const colours = fieldset(_("Its colours"), inkSets);
  const boxes = [{ name: "" }, ...choices.boxes].map(({ name }) =>
    choice({ type: "radio", name: "tiles", value: name, checked: name === now.tiles }, name || _("Other tiles")),
  );
  const house = choices.house.map(({ name, label }) =>
    choice({ type: "checkbox", name: "house", value: name, checked: now.house.includes(name) }, label),
  );

  function save({ target, currentTarget: form }) {
    const { rules, tiles, inks } = form.elements;
    // Inks that the family chose on purpose stay; a preset's own inks follow the preset.
    if (target.name === "rules" && inks.value === presetOf(settings()).inks) {
      inks.value = presetOf({ rules: rules.value }).inks;
    }
    saveSettings({ rules: rules.value, tiles: tiles?.value, inks: inks.value, house: new FormData(form).getAll("house") });
    showColours();
  }

  // Learned tiles bring their own colours.
  const showColours = () => (colours.hidden = Boolean(settings().tiles));
  showColours();

  return h(
    "form",
    { class: "stack", onchange: save, onsubmit: (event) => event.preventDefault() },
    fieldset(_("Our box"), presets, "roomy"),
    choices.boxes.length > 0 && fieldset(_("Learned tiles"), boxes),
    colours,
    fieldset(_("House rules"), house, "wide"),
  );
}
