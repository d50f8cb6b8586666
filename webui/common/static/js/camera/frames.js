// Takes frames from a video, cut to the play area, and tells whether one is worth sending.

import { fileOf } from "../api.js";
import { h } from "../dom.js";

const LONGEST_SIDE = 1920;
const JPEG_QUALITY = 0.85;
const THUMBNAIL_SIDE = 160;
const CHANGE = 18; // grey levels in a thumbnail, where noise has been averaged away
const SPECKS = 3; // thumbnail pixels: fewer than the number on a small tile

function draw(context, video, longest, area) {
  const scale = Math.min(1, longest / Math.max(video.videoWidth, video.videoHeight));
  // Setting the size also clears the canvas and its clip.
  const { width, height } = Object.assign(context.canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
  if (area) {
    for (const [x, y] of area) context.lineTo(x * width, y * height);
    context.clip();
  }
  context.imageSmoothingQuality = "medium";
  context.drawImage(video, 0, 0, width, height);
}

function differ(before, now) {
  if (before?.length !== now.length) return true;
  const brightness = (pixels) => pixels.reduce((sum, level, index) => (index % 4 === 1 ? sum + level : sum), 1);
  const light = brightness(now) / brightness(before);
  // A slow dusk changes nothing, but a lamp that is switched on may make the tiles legible.
  if (Math.abs(Math.log(light)) > 0.2) return true;
  const off = (index) => Math.abs(now[index] - before[index] * light) > CHANGE;
  let changed = 0;
  for (let index = 0; index < now.length; index += 4) changed += off(index) || off(index + 1) || off(index + 2);
  return changed > SPECKS;
}

export class Frames {
  #video;
  #full = h("canvas").getContext("2d");
  #small = h("canvas").getContext("2d", { willReadFrequently: true });
  #sent = null;

  constructor(video) {
    this.#video = video;
  }

  /** Resolves to a JPEG of what the video shows now; to null if that was sent and is not `needed`. */
  async take(area, needed) {
    draw(this.#small, this.#video, THUMBNAIL_SIDE, area);
    const { width, height } = this.#small.canvas;
    const thumbnail = this.#small.getImageData(0, 0, width, height).data;
    if (!needed && !differ(this.#sent, thumbnail)) return null;
    this.#sent = thumbnail;
    return this.jpeg(area);
  }

  jpeg(area, longest = LONGEST_SIDE) {
    draw(this.#full, this.#video, longest, area);
    const { canvas } = this.#full;
    // Chrome makes a blob when it is idle, and a hidden page waits a second for that.
    if (document.hidden) return fileOf({ url: canvas.toDataURL("image/jpeg", JPEG_QUALITY) });
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
  }

  /** The last frame never arrived. */
  forget() {
    this.#sent = null;
  }
}
