// @ts-check
// The household's box and house rules. The server keeps them, and every open page follows.

import { request } from "./api.js";
import { deviceMemory } from "./memory.js";
import { showNotice } from "./notice.js";
import { watch } from "./stream.js";

const PATH = "/api/household";
/** Where a browser kept settings of its own. It hands them over once. */
const KEPT = "settings.1";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** The server's latest word. @type {Api.Household} */
let household = embedded("household");

/** @type {Api.Choices & Pick<Api.Household, "boxes">} */
export const choices = { ...embedded("choices"), boxes: household.boxes };

/** @param {{rules?: string}} options */
export const presetOf = ({ rules }) =>
  choices.presets.find(({ name }) => name === rules) ?? choices.presets[0];

/**
 * What of these settings exists, with the defaults for the rest.
 * @param {Api.Options} given
 * @returns {Api.Settings}
 */
function usable(given) {
  const preset = presetOf(given);
  const house = Array.isArray(given.house) ? given.house : [];
  const learned = choices.boxes.find(({ name }) => name === given.tiles);
  return {
    rules: preset.name,
    tiles: learned?.name ?? "",
    inks: learned?.inks ?? choices.ink_sets.find((inks) => inks === given.inks) ?? preset.inks,
    house: choices.house.map(({ name }) => name).filter((name) => house.includes(name)),
  };
}

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const kept = deviceMemory.read(KEPT);
let current = kept && !household.chosen ? usable(kept) : household.settings;
/** @type {((settings: Api.Settings) => void)[]} */
const listeners = [];
/** One request at a time, so that answers come in the order of the changes. */
let queue = Promise.resolve();
let changes = 0;

/** Ready to be spread into any request that judges. */
export const settings = () => current;

/** @param {(settings: Api.Settings) => void} listener */
export const onSettingsChange = (listener) => listeners.push(listener);

/**
 * The tiles that some settings allow.
 * @param {{rules: string, inks: string}} options
 */
export const boxOf = (options) => ({ inks: [...options.inks], highest: presetOf(options).highest });

/** @param {Api.Settings} next */
function use(next) {
  current = next;
  for (const listener of listeners) listener(current);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Api.Settings} [body]
 */
function exchange(method, path, body) {
  const sentAfter = changes;
  const done = queue.then(async () => {
    const before = household.settings;
    household = await request(method, path, body);
    choices.boxes = household.boxes;
    // A change that could not be stored still holds here, until another screen makes one.
    const isNews = body || !same(before, household.settings);
    if (isNews && sentAfter === changes && !same(current, household.settings)) {
      use(household.settings);
    }
  });
  queue = done.catch(() => {});
  return done;
}

/**
 * Holds on this page at once, and on every other screen soon after.
 * @param {Api.Options} next
 */
export function saveSettings(next) {
  const wanted = usable(next);
  if (!same(wanted, current)) {
    changes += 1;
    exchange("PUT", PATH, wanted).catch((error) => showNotice(error.message));
  }
  use(wanted);
}

if (kept) {
  exchange("POST", `${PATH}/kept`, usable(kept)).then(
    () => deviceMemory.forget(KEPT),
    () => {}, // the next page tries again
  );
}
// While the referee cannot be reached, whatever else the page asks of it says so.
watch(PATH, () => exchange("GET", PATH).catch(() => {}));
