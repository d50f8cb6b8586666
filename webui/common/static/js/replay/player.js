// @ts-check
// Plays a clip slowly on a canvas, with rings around the tiles that moved.

import { sleep } from "../api.js";
import { h } from "../dom.js";
import { loadPicture } from "../photo-view.js";
import { _ } from "../sentences.js";

const SLOWER = 1.7;
const LONGEST_STEP_S = 0.3; // a child who thinks between two tiles is not waited for
const LAST_FRAME_MS = 1500;
const WIDTH = 800;

/** @param {Api.Clip} clip */
export function createPlayer({ width, height, frames }) {
  const scale = WIDTH / width;
  // Video encoders take only even sizes.
  const size = { width: WIDTH, height: 2 * Math.round((height * scale) / 2) };
  /** @type {HTMLCanvasElement} */
  const canvas = h("canvas", { class: "clip", role: "img", "aria-label": _("Replay"), ...size });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** One after another, so that the camera's own frames keep a connection. @type {Promise<any>} */
  let loading = Promise.resolve();
  const pictures = frames.map(({ url }) => {
    loading = loading.then(() => loadPicture({ url }).catch(() => null));
    return loading;
  });

  /** @param {Api.Ring} ring */
  function drawRing({ x, y, radius }) {
    pen.beginPath();
    pen.arc(x * scale, y * scale, radius * scale, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: "#41290f", lineWidth: 7 }).stroke();
    Object.assign(pen, { strokeStyle: "#ffc53d", lineWidth: 4 }).stroke();
  }

  /** Resolves at the clip's end, or once the canvas has left the page. */
  async function play() {
    for (const [index, { seconds, rings }] of frames.entries()) {
      const picture = await pictures[index];
      if (!canvas.isConnected) return;
      if (picture) pen.drawImage(picture.image, 0, 0, size.width, size.height);
      for (const ring of picture ? rings : []) drawRing(ring);
      canvas.dataset.frame = String(index);
      const step = Math.min(frames[index + 1]?.seconds - seconds, LONGEST_STEP_S);
      await sleep(step * SLOWER * 1000 || LAST_FRAME_MS);
    }
    pen.drawImage(canvas, 0, 0); // a recording ends with the last thing drawn
  }
  return { canvas, play };
}

/** A canvas that plays the clip over and over, once it is in the page. @param {Api.Clip} clip */
export function clipView(clip) {
  const { canvas, play } = createPlayer(clip);
  (async () => {
    do await play();
    while (canvas.isConnected);
  })();
  return canvas;
}
