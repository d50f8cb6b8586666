// Lets an adult mark the play area: four corners, each an x and a y from 0 to 1.

import { form, post } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, h, svg } from "../dom.js";
import { _ } from "../sentences.js";

const FIRST_GUESS = [[0.1, 0.2], [0.9, 0.2], [0.9, 0.8], [0.1, 0.8]];
const KEY_STEP = 0.02; // of the picture, for each press of an arrow key
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamped = (share) => Math.round(Math.min(Math.max(share, 0), 1) * 1000) / 1000;

/** Clockwise around their middle, so that corners dragged past each other make no bow tie. */
function untangled(corners) {
  const [cx, cy] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const angle = ([x, y]) => Math.atan2(y - cy, x - cx);
  return [...corners].sort((a, b) => angle(a) - angle(b));
}

function areaEditor(url, corners) {
  const shade = svg("path");
  const handles = corners.map((_corner, index) => {
    const move = (x, y) => {
      corners[index] = [clamped(x), clamped(y)];
      draw();
    };
    return h("button", {
      type: "button",
      class: "corner",
      "aria-label": _("Corner {n}: drag it, or use the arrow keys", { n: index + 1 }),
      onpointerdown: ({ target, pointerId }) => target.setPointerCapture(pointerId),
      onpointermove({ target, pointerId, clientX, clientY }) {
        const { left, top, width, height } = element.getBoundingClientRect();
        if (target.hasPointerCapture(pointerId)) move((clientX - left) / width, (clientY - top) / height);
      },
      onkeydown(event) {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        move(...corners[index].map((share, axis) => share + ARROWS[event.key][axis] * KEY_STEP));
      },
    });
  });
  function draw() {
    shade.setAttribute("d", `M-1 -1H2V2H-1Z M${untangled(corners).join(" ")}Z`);
    corners.forEach(([x, y], index) => Object.assign(handles[index].style, { left: `${x * 100}%`, top: `${y * 100}%` }));
  }
  const overlay = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, shade);
  const element = h("div", { class: "area" }, h("img", { src: url, alt: _("A photo of the table"), draggable: "false" }), overlay, handles);
  draw();
  return element;
}

/** Resolves to the area that was marked on `photo`, a file; to null for all of it; or to undefined. */
export async function markArea(photo, area) {
  const { url } = await post("/api/area/preview", form({ photo }));
  const corners = [...(area ?? FIRST_GUESS)];
  return openDialog(_("Mark the play area"), (close) => [
    h("p", {}, _("Drag the corners so that the sets fit inside and every rack is outside.")),
    areaEditor(url, corners),
    button(_("Done"), { icon: "valid", kind: "primary", onclick: () => close(untangled(corners)) }),
    button(_("Use the whole picture"), { kind: "quiet", onclick: () => close(null) }),
  ]);
}
