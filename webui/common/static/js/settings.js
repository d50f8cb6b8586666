// The family's box and house rules, remembered on this device.

import { deviceMemory } from "./memory.js";

const KEY = "settings.1";

/** What can be chosen: `{presets: [{name, label, about, inks, highest}], house: [{name, label}], inkSets, boxes: [{name, inks, highest}]}`. */
export const choices = JSON.parse(document.getElementById("choices").textContent);

export const presetOf = ({ rules }) => choices.presets.find(({ name }) => name === rules) ?? choices.presets[0];

function usable(stored) {
  const preset = presetOf(stored ?? {});
  const house = Array.isArray(stored?.house) ? stored.house : [];
  const learned = choices.boxes.find(({ name }) => name === stored?.tiles);
  return {
    rules: preset.name,
    tiles: learned?.name ?? "",
    inks: learned?.inks ?? (choices.inkSets.includes(stored?.inks) ? stored.inks : preset.inks),
    house: choices.house.map(({ name }) => name).filter((name) => house.includes(name)),
  };
}

let current = usable(deviceMemory.read(KEY));
const listeners = [];

/** `{rules, tiles, inks, house}`, ready to be spread into any request that judges. */
export const settings = () => current;

export function saveSettings(next) {
  current = usable(next);
  deviceMemory.write(KEY, current);
  for (const listener of listeners) listener(current);
}

export const onSettingsChange = (listener) => listeners.push(listener);

/** The tiles that some settings allow: `{inks: ["R", ...], highest}`. */
export const boxOf = (options) => ({ inks: [...options.inks], highest: presetOf(options).highest });
