// @ts-check
// The page's one connection for news. A browser opens six to a host, so a hidden page gives up its own.

const RETRY_MS = 1000;

/** @type {Set<{topic: string, look: () => void}>} */
const watchers = new Set();
/** @type {EventSource | undefined} */
let source;
let timer = 0;

function connect(after = 0) {
  source?.close();
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (document.hidden) return;
    const topics = new URLSearchParams([...watchers].map(({ topic }) => ["of", topic]));
    source = new EventSource(`/api/changes?${topics}`);
    source.onmessage = ({ data }) => {
      if (data === "again") return connect();
      for (const { topic, look } of watchers) if (data === topic || data === "ready") look();
    };
    source.onerror = () => {
      for (const { look } of watchers) look(); // each finds out for itself what is wrong
      connect(RETRY_MS);
    };
  }, after);
}

/**
 * Calls `fetchNews` whenever `topic` may have changed, one call at a time. Returns what ends that.
 * @param {string} topic
 * @param {() => unknown} [fetchNews] Left out, the server only knows that a page is there.
 */
export function watch(topic, fetchNews) {
  let due = 0;
  async function look() {
    if (due++) return;
    do {
      due = 1;
      await fetchNews?.();
    } while (due > 1);
    due = 0;
  }
  const watcher = { topic, look };
  watchers.add(watcher);
  connect();
  return () => watchers.delete(watcher) && connect();
}

/** Keeps a live table's camera from looking, as during a hint, until what it returns is called. */
export const pauseWatching = (table = "/api/live/table") => watch(`${table}/pause`);

document.addEventListener("visibilitychange", () => connect());
addEventListener("pagehide", () => source?.close());
