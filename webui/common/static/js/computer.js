// @ts-check
// On the computer itself: the desktop shortcut, and stopping the referee.

import { get, request } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, h, setChildren } from "./dom.js";
import { deviceMemory } from "./memory.js";
import { _ } from "./sentences.js";

const ANSWERED = "shortcut-offered.1";
const ICON = "/static/common/logo.svg";

/** Only phones come in by HTTPS. */
const onTheComputer = location.protocol === "http:";

/** Resolves to a sentence that says how it went. */
async function makeShortcut() {
  try {
    await request("PUT", "/api/computer/shortcut");
    deviceMemory.write(ANSWERED, true);
    return _("Done! Next time, double-click Rummy Referee on the desktop.");
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

async function stop() {
  // A form, because leaving the page also ends its camera and its requests.
  await openDialog(_("Stop the referee?"), () =>
    h(
      "form",
      { class: "stack", method: "post", action: "/stop" },
      h("p", {}, _("It stops on every screen. Your games are kept.")),
      button(_("Stop the referee"), { icon: "power", kind: "primary", type: "submit" }),
    ),
  );
}

/** For the settings. */
export function computerButtons() {
  if (!onTheComputer) return null;
  async function onclick() {
    const told = await makeShortcut();
    await openDialog(_("Put on the desktop"), () => h("p", {}, told));
  }
  return [
    button(_("Put on the desktop"), { icon: "desktop", onclick }),
    button(_("Stop the referee"), { icon: "power", onclick: stop }),
  ];
}

/** On the first page, until it has been answered. */
export async function offerShortcut() {
  if (!onTheComputer || deviceMemory.read(ANSWERED)) return;
  /** @type {Api.ComputerState | null} */
  const state = await get("/api/computer").catch(() => null);
  if (!state?.offers_shortcut) return;
  const words = h("p", { role: "status" }, _("Start with a double click next time?"));
  const yes = button(_("Put on the desktop"), {
    icon: "desktop",
    async onclick() {
      yes.remove();
      setChildren(words, await makeShortcut());
    },
  });
  function close() {
    deviceMemory.write(ANSWERED, true);
    offer.remove();
  }
  const no = button(_("Close"), { icon: "close", kind: "round quiet", onclick: close });
  const offer = h(
    "aside",
    { class: "card row offer" },
    h("img", { src: ICON, alt: "" }),
    words,
    yes,
    no,
  );
  document.getElementById("main")?.before(offer);
}
