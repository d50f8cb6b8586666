// Drags tiles with a finger or the mouse. A press that hardly moves stays a click.

const SLOP_PX = 12; // a small child's tap wanders this far

/** Calls `onDrop(piece, to)` when a `button[data-piece]` is let go over a `[data-to]`. */
export function enableDragging(element, onDrop) {
  element.addEventListener("pointerdown", (down) => {
    const tile = down.target.closest("button[data-piece]");
    if (!tile || !down.isPrimary || down.button) return;
    const pressed = new AbortController();
    const listen = (type, listener) => addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: pressed.signal });
    let dragged = false;

    function letGo() {
      pressed.abort();
      tile.classList.remove("dragged");
      tile.style.transform = "";
    }

    listen("pointermove", ({ pageX, pageY }) => {
      const [x, y] = [pageX - down.pageX, pageY - down.pageY];
      dragged ||= Math.hypot(x, y) > SLOP_PX;
      if (!dragged) return;
      tile.classList.add("dragged");
      tile.style.transform = `translate(${x}px, ${y}px)`;
    });
    listen("pointercancel", letGo);
    listen("pointerup", ({ clientX, clientY }) => {
      if (dragged) {
        // The browser may follow with a click on the tile, which would pick it up again.
        const swallow = (event) => event.stopImmediatePropagation();
        tile.addEventListener("click", swallow, true);
        setTimeout(() => tile.removeEventListener("click", swallow, true));
        const under = document.elementsFromPoint(clientX, clientY).find((found) => found.matches("[data-to]"));
        if (under) onDrop(tile.dataset.piece, under.dataset.to);
      }
      letGo();
    });
  });
}
