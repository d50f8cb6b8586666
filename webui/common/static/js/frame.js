// The buttons in every page's header: mute, and the lock to every setting.

import { holdButton } from "./asking.js";
import { icon } from "./dom.js";
import { openGrownUps } from "./grown-ups.js";
import { isMuted, setMuted } from "./mute.js";
import { showRefusal } from "./reported.js";
import { _ } from "./sentences.js";
import { chime } from "./sounds.js";

const mute = document.getElementById("mute");

function showMute() {
  mute.setAttribute("aria-pressed", isMuted());
  mute.replaceChildren(icon(isMuted() ? "mute" : "sound"));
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
addEventListener("unhandledrejection", ({ reason }) => showRefusal(reason));
mute.after(holdButton(_("For grown-ups"), openGrownUps, { kind: "round" }));
showMute();
