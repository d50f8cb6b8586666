// Shows a photo with its sets outlined and marked, and cuts single tiles out of it.

import { h, svg } from "./dom.js";
import { centre, distance, hull } from "./geometry.js";
import { _ } from "./sentences.js";
import { tileStatus } from "./set.js";

const STAMP_SHARE = 1 / 17; // of the photo's longer side: readable on a phone
const HULL_GROWTH = 1.12; // outlines run just outside the tiles, so that they hide no number
const CROP_PIXELS = 200;
const CROP_MARGIN = 1.35; // a little of the neighbours helps to find the tile on the table

/** Turns a reading's `preview` into a picture: `{image, width, height}`, sized as the full photo. */
export async function loadPicture({ url, width, height }) {
  const image = new Image();
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject, src: url }));
  return { image, width, height };
}

function grown(outline) {
  const [cx, cy] = centre(outline);
  return outline.map(([x, y]) => [cx + (x - cx) * HULL_GROWTH, cy + (y - cy) * HULL_GROWTH]);
}

function stamp(status, points, { width, height }) {
  const size = Math.max(width, height) * STAMP_SHARE;
  const [x, y] = points.reduce((a, b) => (b[0] + b[1] < a[0] + a[1] ? b : a));
  const inside = (value, limit) => Math.min(Math.max(value - size * 0.7, 0), limit - size);
  return svg(
    "svg",
    { class: "stamp", "data-status": status, x: inside(x, width), y: inside(y, height), width: size, height: size, viewBox: "0 0 36 36" },
    svg("rect", { x: 2, y: 2, width: 32, height: 32, rx: status === "invalid" ? 9 : 16 }),
    svg("use", { href: `#icon-${status}`, x: 7, y: 7, width: 22, height: 22 }),
  );
}

/** An SVG to lay over a picture or video of `size`, `{width, height}`. */
export function outlinesView(size, sets, { onTile } = {}) {
  const shapes = [];
  const stamps = [];
  sets.forEach((set, index) => {
    const points = hull(set.tiles.flatMap(({ outline }) => (outline ? grown(outline) : [])));
    if (!points.length) return;
    const spots = set.tiles.map(({ outline }, place) =>
      outline && svg("polygon", { class: "spot", "data-status": tileStatus(set, place), points: outline, onclick: () => onTile?.(index, place) }),
    );
    const lines = ["halo", "hull"].map((kind) => svg("polygon", { class: kind, points }));
    shapes.push(svg("g", { "data-status": set.status ?? "unjudged" }, lines, spots));
    if (set.status) stamps.push(stamp(set.status, points, size));
  });
  const kind = onTile ? "outlines tappable" : "outlines";
  // The list of sets says the same, and can be reached by keyboard.
  const attributes = { class: kind, viewBox: `0 0 ${size.width} ${size.height}`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", attributes, shapes, stamps);
}

export function photoView(picture, sets, options) {
  const image = h("img", { src: picture.image.src, alt: _("The table, with each set outlined") });
  return h("div", { class: "photo" }, image, outlinesView(picture, sets, options));
}

/** One tile as it is in the picture, turned upright. */
export function cropView({ image, width, height }, outline) {
  const [topLeft, topRight, , bottomLeft] = outline;
  const scale = CROP_PIXELS / (distance(topLeft, bottomLeft) * CROP_MARGIN);
  const canvas = h("canvas", {
    class: "crop",
    role: "img",
    "aria-label": _("The tile in the photo"),
    width: Math.round(distance(topLeft, topRight) * CROP_MARGIN * scale),
    height: CROP_PIXELS,
  });
  const [cx, cy] = centre(outline);
  const context = canvas.getContext("2d");
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(scale, scale);
  context.rotate(-Math.atan2(topRight[1] - topLeft[1], topRight[0] - topLeft[0]));
  context.drawImage(image, -cx, -cy, width, height);
  return canvas;
}
