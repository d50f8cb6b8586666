// A shown picture as a file, for the server to cut tiles from or to put in a report.

import { h } from "../dom.js";

const JPEG_QUALITY = 0.95; // it has been compressed before

/** Resolves to `{canvas, photo, placed}`. `placed(outline)` gives a reading's outline in the file's pixels. */
export async function snapshot({ image, width, height }) {
  const canvas = h("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  const [across, down] = [canvas.width / width, canvas.height / height];
  const tenth = (value) => Math.round(value * 10) / 10;
  return {
    canvas,
    photo: await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY)),
    placed: (outline) => outline?.map(([x, y]) => [tenth(x * across), tenth(y * down)]),
  };
}
