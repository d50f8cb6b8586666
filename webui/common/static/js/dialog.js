// A modal dialog as a promise.

import { button, h } from "./dom.js";
import { _ } from "./sentences.js";

/**
 * Shows what `build(close)` returns. Resolves to the value given to `close`, or to undefined when
 * the dialog is dismissed.
 */
export function openDialog(title, build) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { "aria-label": title });
    const close = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const dismiss = button(_("Close"), { icon: "close", kind: "round", onclick: () => close() });
    dialog.append(h("div", { class: "stack" }, h("header", {}, h("h2", {}, title), dismiss), build(close)));
    dialog.addEventListener("close", () => close());
    // The second half of a double tap lands on the backdrop, and must not undo the first.
    dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && close());
    document.body.append(dialog);
    dialog.showModal();
  });
}
