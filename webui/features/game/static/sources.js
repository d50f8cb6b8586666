// The ways in which the referee can see the table, and the choice between them.

import { h, icon, setChildren } from "/static/common/js/dom.js";
import { deviceMemory } from "/static/common/js/memory.js";
import { choice, fieldset } from "/static/common/js/settings-form.js";
import { _ } from "/static/common/js/sentences.js";

const CHOSEN = "game-source.1";

const slot = document.getElementById("source");
const sources = [];
let active = null;

export const activeSource = () => active;

function activate(source) {
  active?.stop?.();
  active = source;
  slot.replaceChildren();
  source.start?.(slot);
  showChoice();
}

export function chooseSource(name) {
  deviceMemory.write(CHOSEN, name);
  if (active.name !== name) activate(sources.find((source) => source.name === name));
}

function showChoice() {
  const holder = document.getElementById("sources");
  const focused = holder.contains(document.activeElement);
  const choices = sources.map((source) => {
    const onchange = () => chooseSource(source.name);
    const input = { type: "radio", name: "source", value: source.name, checked: source === active, onchange };
    return choice(input, h("span", { class: "row" }, icon(source.icon), source.label));
  });
  setChildren(holder, fieldset(_("How do I see the table?"), choices));
  if (focused) holder.querySelector(":checked").focus();
}

/** Offers `{name, label, icon, look({draw}), ...}`. The first is the default. */
export function addTableSource(source) {
  sources.push(source);
  if (!active || source.name === deviceMemory.read(CHOSEN)) activate(source);
  else showChoice();
}
