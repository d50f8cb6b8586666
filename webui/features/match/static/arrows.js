// @ts-check
// What is drawn on the live picture: the referee's place, and the way that a tile is to go.

import { character } from "/static/common/js/character.js";
import { svg } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";

const TILE_HEIGHT = 1.35; // tile widths, as are the next two
const BEND = 1.2;
const HEAD = 0.55;

/** @param {{width: number, height: number}} picture */
export function handPlace({ width, height }) {
  const [rim, depth] = [height / 100, height * facts.handShare];
  const side = depth / 2.2;
  const owner = svg(
    "svg",
    { x: width - side - 2 * rim, y: depth - side / 2, width: side, height: side },
    character(),
  );
  const box = { x: rim, y: rim, width: width - 2 * rim, height: depth - rim, rx: 3 * rim };
  return [svg("rect", { class: "hand-place", ...box }), owner];
}

/**
 * A tile that is not in view comes from a drawn pile.
 * @param {Api.Arrow} arrow
 */
export function arrowView({ from, to, width }) {
  const [[x0, y0], [x1, y1]] = [from ?? [to[0] + width, to[1] + 3.5 * width], to];
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const bend = (BEND * width) / length;
  const [bx, by] = [(x0 + x1) / 2 + (y1 - y0) * bend, (y0 + y1) / 2 - (x1 - x0) * bend];
  const heading = Math.atan2(y1 - by, x1 - bx);
  /** @type {(x: number, y: number, angle: number, far: number) => string} */
  const away = (x, y, angle, far) => `${x + Math.cos(angle) * far} ${y + Math.sin(angle) * far}`;
  // It starts at the tile's rim, so that it hides no number.
  const start = away(x0, y0, Math.atan2(by - y0, bx - x0), from ? width * 0.75 : 0);
  const [left, right] = [0.55, -0.55].map((turn) => away(x1, y1, heading + turn, -HEAD * width));
  const d = `M${start}Q${bx} ${by} ${x1} ${y1}M${left}L${x1} ${y1}L${right}`;
  /** @type {(kind: string, x: number, y: number, across: number) => SVGElement} */
  const box = (kind, x, y, across) => {
    const down = across * TILE_HEIGHT;
    const size = { width: across, height: down, rx: across / 6 };
    return svg("rect", { class: kind, x: x - across / 2, y: y - down / 2, ...size });
  };
  return svg(
    "g",
    { class: "arrow" },
    from
      ? box("source", x0, y0, width * 1.25)
      : [-0.3, 0, 0.3].map((shift) =>
          box("face-down", x0 + shift * width, y0 - (shift * width) / 3, width),
        ),
    box("target", x1, y1, width),
    svg("path", { class: "rim", d }),
    svg("path", { d }),
  );
}
