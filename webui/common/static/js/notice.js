// One message at the foot of the page, which stays until it is read or no longer true.

import { button, h, setChildren } from "./dom.js";
import { _ } from "./sentences.js";

const notice = document.getElementById("notice");

// Screens that fill the window end above it, so that it covers no button.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--notice", `${notice.offsetHeight}px`);
}).observe(notice);

export function showNotice(message) {
  const close = button(_("Close"), { icon: "close", kind: "round", onclick: clearNotice });
  setChildren(notice, h("p", {}, message), close);
}

export function clearNotice() {
  notice.replaceChildren();
}
