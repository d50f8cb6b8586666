// The ways to get a photo: take, choose, drop or paste.

import { openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { showNotice } from "./notice.js";
import { _ } from "./sentences.js";

const WEBCAM = { video: { facingMode: "environment", width: { ideal: 3840 }, height: { ideal: 2160 } } };
const JPEG_QUALITY = 0.92;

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

function snapshot(video) {
  const canvas = h("canvas", { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

/** Resolves to a photo from the phone's camera app or the computer's webcam, or to undefined. */
export async function takePhoto() {
  if (matchMedia("(pointer: coarse)").matches || !navigator.mediaDevices) return choosePhoto({ capture: true });
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia(WEBCAM);
  } catch (error) {
    showNotice(
      error.name === "NotAllowedError"
        ? _("The browser may not use the camera. Allow it beside the address, or choose a photo.")
        : _("I found no free camera. Choose a photo instead."),
    );
    return undefined;
  }
  const photo = await openDialog(_("Take a photo"), (close) => {
    const shutter = button(_("Click!"), { icon: "camera", kind: "primary big", disabled: true, onclick: () => close(snapshot(video)) });
    const ready = () => Object.assign(shutter, { disabled: false }).focus();
    const video = h("video", { autoplay: true, playsinline: true, onplaying: ready });
    video.srcObject = stream;
    return [video, shutter];
  });
  for (const track of stream.getTracks()) track.stop();
  return photo;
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
