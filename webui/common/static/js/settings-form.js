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
  const inkSets = choices.inkSets.map((inks) =>
    choice(
      { type: "radio", name: "inks", value: inks, checked: inks === now.inks, "aria-label": [...inks].map(inkName).join(", ") },
      tileRow([...inks].map((ink, index) => ink + (index + 1)), "small"),
    ),
  );
  const house = choices.house.map(({ name, label }) =>
    choice({ type: "checkbox", name: "house", value: name, checked: now.house.includes(name) }, label),
  );

  function save({ target, currentTarget: form }) {
    const { rules, inks } = form.elements;
    // Inks that the family chose on purpose stay; a preset's own inks follow the preset.
    if (target.name === "rules" && inks.value === presetOf(settings()).inks) {
      inks.value = presetOf({ rules: rules.value }).inks;
    }
    saveSettings({ ...settings(), rules: rules.value, inks: inks.value, house: new FormData(form).getAll("house") });
  }

  return h(
    "form",
    { class: "stack", onchange: save, onsubmit: (event) => event.preventDefault() },
    fieldset(_("Our box"), presets, "roomy"),
    fieldset(_("Its colours"), inkSets),
    fieldset(_("House rules"), house, "wide"),
  );
}
