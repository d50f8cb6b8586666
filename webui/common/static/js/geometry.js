// Measures tile outlines: four [x, y] corners, clockwise from the tile's own top left.

const TOUCHING_WIDTHS = 1.15; // between centres: up to this, there is no gap to ask about
const NEIGHBOUR_WIDTHS = 2.6; // between centres: beyond this, two rows are plainly apart

export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const centre = (points) => [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);

/** The convex hull of some points, by Andrew's monotone chain. */
export function hull(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turn = (o, a, b) => (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
  const half = (ordered) => {
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half([...sorted].reverse())];
}

/** How far apart two tiles' centres are, in tile widths; NaN if one is not in the photo. */
function apart({ outline: a }, { outline: b }) {
  return a && b ? distance(centre(a), centre(b)) / distance(a[0], a[1]) : NaN;
}

/**
 * Finds the unclear gap of a set: `{pair: [left, right]}` when it lies between this set and another
 * doubted one, `{place}` when it lies inside, or null when it cannot be found.
 */
export function findGap(sets, index) {
  const pairs = sets
    .flatMap((set, other) => (other !== index && set.doubt === "gap" ? [[index, other], [other, index]] : []))
    .map((pair) => ({ pair, width: apart(sets[pair[0]].tiles.at(-1), sets[pair[1]].tiles[0]) }))
    .filter(({ width }) => width < NEIGHBOUR_WIDTHS);
  if (pairs.length) return pairs.reduce((a, b) => (b.width < a.width ? b : a));

  const { tiles } = sets[index];
  const places = tiles.slice(1).map((tile, before) => ({ place: before + 1, width: apart(tiles[before], tile) }));
  return places.filter(({ width }) => width > TOUCHING_WIDTHS).reduce((a, b) => (a?.width >= b.width ? a : b), null);
}
