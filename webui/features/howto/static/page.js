// Draws the rules in the inks of the family's box, and shows the words that hold for it.
//
// In a picture, a to d are the box's inks and J is the joker: "a3 J a5". A + marks a tile just
// played and a ! one at fault; ? is a tile face down and _ an empty place. [ ] is a rack, ( ) the
// table, | parts two sets and > is an arrow.

import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { onSettingsChange, settings } from "/static/common/js/settings.js";
import { say } from "/static/common/js/speech.js";
import { badge, tileView } from "/static/common/js/tile.js";

const SIGNS = {
  ">": () => icon("next"),
  "|": () => h("span", { class: "apart" }),
  _: () => h("span", { class: "tile ghost" }),
  yes: () => badge("valid"),
  no: () => badge("invalid"),
  star: () => icon("star", "trophy"),
};

function part(word, inks) {
  if (Object.hasOwn(SIGNS, word)) return SIGNS[word]();
  const [, mark, name] = word.match(/^([+!]?)(.*)/);
  const kind = mark === "+" ? "tile come" : "tile";
  if (name === "?") return h("span", { class: kind });
  const code = name.replace(/^[a-d]/, (letter) => inks["abcd".indexOf(letter)]);
  return tileView(code, { class: kind, "data-status": mark === "!" && "invalid" });
}

function picture(text, inks) {
  const parts = (words) => words.trim().split(" ").map((word) => part(word, inks));
  return text.match(/\[.*?\]|\(.*?\)|\S+/g).map((found) => {
    const holder = { "[": "on-rack", "(": "on-table" }[found[0]];
    return holder ? h("span", { class: holder }, parts(found.slice(1, -1))) : parts(found);
  });
}

const all = (selector) => document.querySelectorAll(selector);

function show({ rules, inks, house }) {
  // The classic opening always leaves the table alone.
  const chosen = rules === "classic" ? [...house, "open-first"] : house;
  for (const element of all("[data-picture]")) setChildren(element, picture(element.dataset.picture, inks));
  for (const element of all("[data-box]")) element.hidden = element.dataset.box !== rules;
  for (const element of all("[data-house]")) element.hidden = !chosen.includes(element.dataset.house);
  for (const element of all("[data-without]")) element.hidden = chosen.includes(element.dataset.without);
}

for (const rule of all(".rule")) {
  const onclick = () => say(rule.querySelector(".words").innerText, { asked: true });
  rule.querySelector("h2").after(button(_("Say it"), { icon: "speak", kind: "round quiet", onclick }));
}
document.getElementById("print").addEventListener("click", () => print());
onSettingsChange(show);
show(settings());
