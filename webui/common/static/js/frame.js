// The buttons in every page's header: mute and settings.

import { computerButtons, offerShortcut } from "./computer.js";
import { openDialog } from "./dialog.js";
import { button, h, icon } from "./dom.js";
import { LAST_VIEW, tabMemory } from "./memory.js";
import { isMuted, setMuted } from "./mute.js";
import { showRefusal } from "./reported.js";
import { _, language, switchLanguage } from "./sentences.js";
import { choice, fieldset, settingsForm } from "./settings-form.js";
import { choices } from "./settings.js";
import { chime } from "./sounds.js";
import { findVoice, missingVoiceHelp, say } from "./speech.js";

const mute = document.getElementById("mute");

function showMute() {
  mute.setAttribute("aria-pressed", isMuted());
  mute.replaceChildren(icon(isMuted() ? "mute" : "sound"));
}

function languageField() {
  const languages = Object.entries(choices.languages).map(([code, name]) =>
    choice(
      { type: "radio", name: "language", value: code, checked: code === language },
      h("span", { lang: code }, name),
    ),
  );
  return fieldset(_("Language"), languages);
}

function voiceTest() {
  const help = h("p", { class: "soft", role: "status" });
  async function onclick() {
    if (await findVoice()) say(_("Hello! Let's play rummy."), { asked: true });
    else help.textContent = missingVoiceHelp();
  }
  return [button(_("Try the voice"), { icon: "speak", onclick }), help];
}

async function openSettings() {
  const languages = languageField();
  await openDialog(_("Settings"), (close) => [
    h(
      "div",
      { class: "choices roomy" },
      h("a", { class: "button", href: "/tiles" }, icon("tiles"), _("Learn my tiles")),
      h("a", { class: "button", href: "/phone" }, icon("phone-pair"), _("Use a phone")),
      computerButtons(),
    ),
    languages,
    settingsForm(),
    h("div", { class: "row" }, voiceTest()),
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close() }),
  ]);
  // Switching reloads the page, so it waits until the other choices have been made.
  const chosen = languages.querySelector(":checked").value;
  if (chosen !== language) switchLanguage(chosen);
}

mute.addEventListener("click", () => {
  setMuted(!isMuted());
  showMute();
  chime("valid");
});
// Following the link would add a step to the history, which pages use for their own views.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});
document.querySelector(".brand").addEventListener("click", () => tabMemory.forget(LAST_VIEW));
addEventListener("unhandledrejection", ({ reason }) => showRefusal(reason));
document.getElementById("settings").addEventListener("click", openSettings);
showMute();
if (location.pathname === "/") offerShortcut();
