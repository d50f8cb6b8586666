import { button } from "./dom.js";
import { _ } from "./sentences.js";

/** It appears where the last button was, so the second half of a double tap must not press it. */
export const nextButton = (onNext) =>
  button(_("Next"), { icon: "next", kind: "primary big beckoning", onclick: ({ detail }) => detail < 2 && onNext() });
