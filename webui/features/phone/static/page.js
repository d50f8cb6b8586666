// Shows the pairing code, and the phones that have scanned it.

import { byId } from "/static/common/js/by-id.js";
import { request } from "/static/common/js/api.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { _, dateText } from "/static/common/js/sentences.js";
import { badge } from "/static/common/js/tile.js";
import { watch } from "/static/common/js/stream.js";

const PATH = "/api/phone";

let shown = null;
/** Counts requests, so that a slow load cannot undo what a button has just done. */
let asked = 0;
let offline = false;

function deviceView({ id, kind, paired }) {
  const unpair = () => change("DELETE", `${PATH}/devices/${id}`);
  return h(
    "li",
    {},
    icon("phone-pair"),
    h("p", {}, kind || _("Phone"), h("small", { class: "soft" }, dateText(new Date(paired)))),
    button(_("Unpair"), { icon: "bin", onclick: unpair }),
  );
}

function show(state) {
  if (JSON.stringify(state) === JSON.stringify(shown)) return;
  const { link, qr, address, addresses, devices } = state;
  byId("closed").hidden = Boolean(link);
  byId("opened").hidden = !link;
  byId("link").textContent = link;
  if (qr) byId("qr").src = qr;
  byId("paired").hidden = byId("onward").hidden = !devices.length;
  setChildren(byId("devices"), devices.map(deviceView));

  const others = link ? addresses.filter((other) => other !== address) : [];
  const tryOther = (other) => button(_("Try {address}", { address: other }), { onclick: () => change("PUT", PATH, { address: other }) });
  setChildren(byId("addresses"), others.map(tryOther));

  const arrived = shown && devices.length > shown.devices.length;
  setChildren(byId("news"), arrived && [badge("valid"), _("The phone is in!")]);
  shown = state;
}

async function change(method, path, body) {
  try {
    const state = await request(method, path, body);
    asked += 1;
    clearNotice();
    show(state);
    // The button that was pressed is gone.
    byId(state.link ? "qr" : "open").focus();
  } catch (error) {
    showNotice(error.message);
  }
}

async function load() {
  const turn = ++asked;
  try {
    const state = await request("GET", PATH);
    if (turn === asked) show(state);
    if (offline) clearNotice();
    offline = false;
  } catch (error) {
    if (!offline) showNotice(error.message);
    offline = true;
  }
}

byId("open").addEventListener("click", () => change("PUT", PATH, {}));
byId("close").addEventListener("click", () => change("DELETE", PATH));
watch(PATH, load);
