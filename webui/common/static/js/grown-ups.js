// @ts-check
// For grown-ups: every setting, behind one lock. Its form is in the page's template.

import { request } from "./api.js";
import { byId } from "./by-id.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { tabMemory } from "./memory.js";
import { _, language, switchLanguage } from "./sentences.js";
import { choices, presetOf, saveSettings, settings } from "./settings.js";
import { findVoice, missingVoiceHelp, say } from "./speech.js";
import { inkName, tileRow } from "./tile.js";

const UNLOCKED = "unlocked.1";
const UNLOCKED_MS = 30000; // long enough to follow a link

/** What a page adds, such as its camera's tools. @type {((close: () => void) => unknown)[]} */
export const pageTools = [];

/** Whether a grown-up has just come through the lock. */
export const isUnlocked = () => Date.now() - (tabMemory.read(UNLOCKED) ?? 0) < UNLOCKED_MS;

/** @type {(input: object, ...label: unknown[]) => HTMLLabelElement} */
export const choice = (input, ...label) =>
  h("label", { class: "choice" }, h("input", input), h("span", {}, label));

/** @type {Record<string, () => Promise<string>>} Each resolves to how it went. */
const ACTIONS = {
  async voice() {
    if (!(await findVoice())) return missingVoiceHelp();
    say(_("Hello! Let's play rummy."), { asked: true });
    return "";
  },
  shortcut: () =>
    request("PUT", "/api/computer/shortcut").then(
      () => _("Done! Next time, double-click Rummy Referee on the desktop."),
      (/** @type {Error} */ error) => error.message,
    ),
};

/** Has the form show the settings, and save every change at once. @param {HTMLFormElement} form */
function fillIn(form) {
  for (const inks of choices.ink_sets) {
    const tiles = [...inks].map((ink, index) => ink + (index + 1));
    const label = [...inks].map(inkName).join(", ");
    const input = { type: "radio", name: "inks", value: inks, "aria-label": label };
    byId("ink-choices").append(choice(input, tileRow(tiles, "small")));
  }
  for (const { name } of [{ name: "" }, ...choices.boxes]) {
    byId("box-choices").append(
      choice({ type: "radio", name: "tiles", value: name }, name || _("Other tiles")),
    );
  }
  function show() {
    /** @type {Record<string, string | string[]>} */
    const now = { ...settings() };
    for (const input of form.querySelectorAll("input")) {
      if (input.name in now) input.checked = [now[input.name]].flat().includes(input.value);
    }
    byId("box-choices").closest("fieldset")?.toggleAttribute("hidden", !choices.boxes.length);
    byId("ink-choices").closest("fieldset")?.toggleAttribute("hidden", Boolean(now.tiles));
  }
  form.onchange = () => {
    const [data, before] = [new FormData(form), settings()];
    const chosen = { ...before, ...Object.fromEntries(data), house: data.getAll("house") };
    // Inks that the family chose on purpose stay; a preset's own inks follow the preset.
    const follows = chosen.rules !== before.rules && before.inks === presetOf(before).inks;
    saveSettings(/** @type {Api.Options} */ (follows ? { ...chosen, inks: "" } : chosen));
    show();
  };
  form.onclick = async ({ target }) => {
    tabMemory.write(UNLOCKED, Date.now());
    const action = target instanceof Element && target.closest("[data-action]");
    if (action)
      byId("told").textContent = await ACTIONS[action.getAttribute("data-action") ?? ""]();
  };
  show();
}

export async function openGrownUps() {
  const form = /** @type {HTMLFormElement} */ (
    /** @type {HTMLTemplateElement} */ (byId("grown-ups")).content.children[0].cloneNode(true)
  );
  const closed = openDialog(_("For grown-ups"), (/** @type {() => void} */ close) => [
    h(
      "div",
      { class: "choices roomy" },
      pageTools.map((tools) => tools(close)),
    ),
    form,
  ]);
  fillIn(form);
  await closed;
  // Switching reloads the page, so it waits until the other choices have been made.
  const chosen = new FormData(form).get("language");
  if (chosen !== language) switchLanguage(chosen);
}
