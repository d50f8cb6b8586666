// The ways to get a photo: take, choose, drop or paste.

import { Camera } from "./camera/camera.js";
import { Frames } from "./camera/frames.js";
import { openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { _ } from "./sentences.js";

const PHOTO_SIDE = 3840;

/** Resolves to a file, or to undefined. With `capture`, a phone opens its camera app. */
export function choosePhoto({ capture = false } = {}) {
  return new Promise((resolve) => {
    // Desktop browsers do not count HEIC as an image type.
    const input = h("input", { type: "file", hidden: true, accept: capture ? "image/*" : "image/*,.heic,.heif", capture: capture && "environment" });
    const done = () => {
      input.remove();
      resolve(input.files[0]);
    };
    input.addEventListener("change", done);
    input.addEventListener("cancel", done);
    // Safari 15 never says "cancel", but no touch reaches the page while its picker is open.
    addEventListener("pointerdown", done, { once: true, capture: true });
    document.body.append(input); // iOS forgets an input that is not in the page
    input.click();
  });
}

/** Resolves to a photo from the phone's camera app or the computer's webcam, or to undefined. */
export async function takePhoto() {
  if (matchMedia("(pointer: coarse)").matches) return choosePhoto({ capture: true });
  const camera = new Camera(() => {}, PHOTO_SIDE);
  await camera.start();
  const photo = camera.running && (await openDialog(_("Take a photo"), (close) => [
    camera.video,
    button(_("Click!"), { icon: "camera", kind: "primary big", autofocus: true, onclick: () => close(new Frames(camera.video).jpeg(null, PHOTO_SIDE)) }),
    button(_("Choose a photo"), { icon: "picture", onclick: () => close(choosePhoto()) }),
  ]));
  camera.stop();
  return photo === false ? choosePhoto() : photo;
}

/** Calls `onPhoto(file)` for a file that is dropped or pasted anywhere on the page. */
export function acceptDroppedPhotos(onPhoto) {
  const take = (event, files) => {
    if (!files.length) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) onPhoto(files[0]);
  };
  const hovering = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hovering(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", () => hovering(false));
  addEventListener("drop", (event) => {
    hovering(false);
    take(event, event.dataTransfer.files);
  });
  addEventListener("paste", (event) => take(event, event.clipboardData.files));
}
