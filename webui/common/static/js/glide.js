// Lets tiles glide to where a new drawing puts them, so that the eye can follow.

const GLIDE_MS = 450;

const motionIsReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const places = (element) =>
  new Map([...element.querySelectorAll("[data-piece]")].map((tile) => [tile.dataset.piece, { tile, box: tile.getBoundingClientRect() }]));

/** Calls `draw`, and moves each `[data-piece]` in `element` from its old place to its new one. A new piece comes from the element `origin`. */
export function glide(element, draw, origin) {
  const before = places(element);
  draw();
  if (motionIsReduced()) return;
  for (const [piece, { tile, box }] of places(element)) {
    const old = before.get(piece)?.box ?? origin?.getBoundingClientRect();
    if (!old || (old.x === box.x && old.y === box.y)) continue;
    const from = `translate(${old.x - box.x}px, ${old.y - box.y}px)`;
    tile.animate({ transform: [from, "none"], zIndex: [2, 2] }, { duration: GLIDE_MS, easing: "ease-in-out" });
  }
}
