// @ts-check
// The next step in putting a move back: a ring on the tile, and an arrow to its place.

import { svg } from "../dom.js";

/** @type {(cure: Api.Cure, size: [number, number]) => SVGElement} */
export function cureView({ from: [x, y], to: [toX, toY], radius }, [width, height]) {
  const length = Math.max(Math.hypot(toX - x, toY - y) - radius / 2, 1.6 * radius);
  const [tip, wing] = [length - radius / 2, radius / 2.5];
  const d = `M${radius} 0H${length}M${tip} ${-wing}L${length} 0L${tip} ${wing}`;
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const shapes = ["rim", "line"].map((kind) =>
    svg("g", { class: kind }, svg("circle", { r: radius * 0.9 }), svg("path", { d })),
  );
  const frame = { class: "live-cure", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return svg("svg", frame, svg("g", { transform: `translate(${x} ${y}) rotate(${turn})` }, shapes));
}
