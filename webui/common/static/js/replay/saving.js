// @ts-check
// Makes a video file of a clip in the browser, and shows it before it is saved.

import { openDialog } from "../dialog.js";
import { h, icon, setChildren } from "../dom.js";
import { _ } from "../sentences.js";
import { createPlayer } from "./player.js";

/** The first is the one that every phone plays. Firefox writes only the last. */
const KINDS = ["video/mp4;codecs=avc1.42E01F", "video/mp4;codecs=avc1", "video/webm;codecs=vp8"];

/** @type {(canvas: HTMLCanvasElement, play: () => Promise<void>) => Promise<Blob>} */
async function record(canvas, play) {
  const mimeType = KINDS.find((kind) => MediaRecorder.isTypeSupported(kind));
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType });
  const recorded = new Promise((done) => recorder.addEventListener("dataavailable", done));
  recorder.start();
  await play();
  recorder.stop();
  return (await recorded).data;
}

/** @param {Api.Clip} clip */
export async function saveClip(clip) {
  const { canvas, play } = createPlayer(clip);
  const words = h("p", { role: "status" }, _("Making the video…"));
  const holder = h("div", { class: "stack" }, canvas, words);
  const closed = openDialog(_("Save as a video"), () => holder);
  const file = await record(canvas, play);
  const url = URL.createObjectURL(file);
  const download = `rummy-win.${file.type.includes("mp4") ? "mp4" : "webm"}`;
  setChildren(
    holder,
    h("video", { src: url, controls: true, autoplay: true, loop: true, playsinline: true }),
    h("p", {}, _("This is all that the file holds: no sound, no names and no racks.")),
    h("a", { class: "button primary", href: url, download }, icon("valid"), _("Save the file")),
  );
  await closed;
  URL.revokeObjectURL(url);
}
