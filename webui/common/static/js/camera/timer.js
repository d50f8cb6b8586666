// @ts-check
// A worker's timers keep their pace while the page is hidden; the page's own fire once a second.

addEventListener("message", ({ data }) => setTimeout(() => postMessage(null), data));
