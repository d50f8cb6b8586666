// The adult's view: what each child has mastered, what comes round again, and their hints.

import { holdButton } from "/static/common/js/asking.js";
import { isUnlocked } from "/static/common/js/grown-ups.js";
import { byId } from "/static/common/js/by-id.js";
import { post, request } from "/static/common/js/api.js";
import { openDialog } from "/static/common/js/dialog.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { clearNotice, showNotice } from "/static/common/js/notice.js";
import { _, ngettext } from "/static/common/js/sentences.js";
import { avatar } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";
import { loadChildren } from "/static/common/js/children.js";
import { starsView } from "/static/common/js/emblems.js";

const HINT_LIMITS = [0, 1, 2, 3, 5, 10];

/** Resolves to the answer, or shows why there is none. */
async function attempt(asking) {
  try {
    const answer = await asking;
    clearNotice();
    return answer;
  } catch (error) {
    showNotice(error.message);
    return undefined;
  }
}

function lessonRow(child, { name, title }) {
  const mastered = child.mastered.includes(name);
  const state = mastered ? _("Mastered") : child.stars[name] ? _("Practising") : _("Not begun");
  return h("tr", {}, h("th", { scope: "row" }, title), h("td", {}, starsView(child.stars[name])), h("td", { class: mastered ? "mastered" : "soft" }, state));
}

const mistakeItem = ({ message, made, due }) =>
  h("li", {}, message, " ", h("span", { class: "soft" }, ngettext("{n} time", "{n} times", made), " · ", due ? _("comes round again") : _("now gets it right")));

function settingsOf(child) {
  const saved = h("span", { class: "soft", role: "status" });
  const limits = [...new Set([...HINT_LIMITS, child.hint_limit ?? 0])].sort((a, b) => a - b);
  const name = h("input", { value: child.name, maxlength: facts.longestName, onchange: () => save({ name: name.value }) });
  const limit = h(
    "select",
    { onchange: () => save({ hint_limit: limit.value === "" ? null : Number(limit.value) }) },
    h("option", { value: "" }, _("No limit")),
    limits.map((count) => h("option", { value: count, selected: count === child.hint_limit }, count)),
  );
  const outlook = h("p", { class: "outlook" }, child.outlook);
  const little = h("input", { type: "checkbox", checked: child.little, onchange: () => save({ little: little.checked }) });
  const small = h("input", { type: "checkbox", checked: child.small_hand, onchange: () => save({ small_hand: small.checked }) });
  const choice = (box, label, about) => h("label", { class: "choice" }, box, h("span", {}, label, h("small", {}, about)));
  const hand = choice(small, _("Takes only {n} tiles", { n: facts.smallHand }), _("A house rule: not on the rule sheet."));
  hand.hidden = !child.little;
  async function save(change) {
    saved.textContent = "";
    const changed = await attempt(post(`/api/children/${child.id}`, change));
    Object.assign(child, changed && { little: false, small_hand: false }, changed);
    [little.checked, small.checked, hand.hidden, outlook.textContent] = [child.little, child.small_hand, !child.little, child.outlook];
    [name.value, limit.value] = [child.name, child.hint_limit ?? ""];
    if (changed) saved.textContent = _("Saved");
  }
  return [
    h("div", { class: "row fields" }, avatar(child), h("label", {}, _("Name"), name), h("label", {}, _("Hints a day"), limit), saved),
    outlook,
    h("div", { class: "choices roomy" }, choice(little, _("A little one"), _("Nudges unasked, and slower speech.")), hand),
  ];
}

async function remove(child) {
  const sure = await openDialog(_("Remove {name}, with all their stars and stickers?", { name: child.name }), (close) =>
    h("div", { class: "row" }, button(_("No"), { kind: "primary", onclick: () => close() }), button(_("Yes"), { icon: "bin", onclick: () => close(true) })),
  );
  if (sure && (await attempt(request("DELETE", `/api/children/${child.id}`))) !== undefined) show();
}

const childCard = (child) =>
  h(
    "section",
    { class: "card stack", "aria-label": child.name },
    settingsOf(child),
    h("table", {}, h("tbody", {}, facts.lessons.map((lesson) => lessonRow(child, lesson)))),
    child.mistakes.length > 0 && [h("h2", {}, _("Mistakes")), h("ul", {}, child.mistakes.map(mistakeItem))],
    h("div", { class: "row spread" }, h("p", { class: "soft" }, _("Hints today: {n}", { n: child.hints_today })), button(_("Remove this child"), { icon: "bin", kind: "quiet", onclick: () => remove(child) })),
  );

async function show() {
  const children = await attempt(loadChildren());
  if (children) setChildren(byId("children"), children.map(childCard));
}

function unlock() {
  [byId("gate").hidden, byId("view").hidden] = [true, false];
  byId("view").focus();
  show();
}

byId("add").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await attempt(post("/api/children", { name: byId("add").elements.name.value })))) return;
  byId("add").reset();
  show();
});
if (isUnlocked()) unlock();
else byId("gate").append(holdButton(_("For grown-ups"), unlock, { kind: "big" }));
