// @ts-check
// Draws the referee's open question, and sends back the answer. Every screen shows the same one.

import { ask, holdButton } from "/static/common/js/asking.js";
import { button, h } from "/static/common/js/dom.js";
import { tableCorrector } from "/static/common/js/doubts.js";
import { sideView } from "/static/common/js/evidence.js";
import { loadPicture } from "/static/common/js/photo-view.js";
import { avatar, nameView } from "/static/common/js/players.js";
import { questionAbout } from "/static/common/js/questions.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { boxOf } from "/static/common/js/settings.js";
import { tileView } from "/static/common/js/tile.js";
import { pause } from "./pause.js";
import { change, currentGame } from "./state.js";

/** @typedef {(reply: Omit<Api.Reply, "question">) => void} Send */

const GONE = Symbol("answered on another screen");

/** @type {{id: string, close?: (why: symbol) => void} | undefined} */
let open;

/** @type {(question: Api.OpenQuestion, reply: Omit<Api.Reply, "question">) => Promise<void>} */
export async function answer({ id }, reply) {
  pause();
  try {
    await change("/answers", { question: id, ...reply });
    pause();
  } catch (error) {
    // Another screen was first, which is no failure.
    if (!(error instanceof Error && "code" in error && error.code === "stale_revision"))
      throw error;
  }
}

/** @type {(choices: Api.Choice[], send: Send) => HTMLElement} */
export function choicesView(choices, send) {
  const buttons = choices.map(({ value, label, icon, seat, hold }) => {
    const onclick = () => send({ choice: value });
    if (hold) return holdButton(label, onclick);
    if (seat == null) return button(label, { icon, onclick });
    const player = currentGame().players[seat];
    const face = { type: "button", class: "button", onclick };
    return h("button", face, avatar(player), nameView(player));
  });
  return h("div", { class: "offered" }, buttons);
}

/** @param {Api.Exhibit[]} exhibits */
export function exhibitsView(exhibits) {
  const sides = exhibits.map(({ caption, asked, only, around, ...side }) =>
    sideView(caption, side, { asked }, { only, around }),
  );
  return sides.length > 1 ? h("div", { class: "sides" }, sides) : sides;
}

/** @type {(exhibit: Api.Exhibit, send: Send) => unknown[]} */
function tilePicking({ sets, only, asked = [] }, send) {
  /** @type {Map<HTMLElement, [number, number]>} */
  const offers = new Map();
  /** @type {(tile: string, set: number, place: number) => HTMLElement} */
  function offer(tile, set, place) {
    const at = asked.find(([s, p]) => s === set && p === place);
    if (!at) return tileView(tile, { ghost: true });
    const onclick = () => view.setAttribute("aria-pressed", String(!isPicked(view)));
    const view = tileView(tile, { "aria-pressed": "false", onclick });
    offers.set(view, at);
    return view;
  }
  /** @param {HTMLElement} view */
  const isPicked = (view) => view.getAttribute("aria-pressed") === "true";
  const onclick = () =>
    send({ tiles: [...offers].flatMap(([v, at]) => (isPicked(v) ? [at] : [])) });
  const rows = only.map((set) => sets[set].tiles.map(({ tile }, place) => offer(tile, set, place)));
  return [
    rows.map((row) => h("div", { class: "tiles picking" }, row)),
    button(_("Done"), { icon: "valid", kind: "primary", onclick }),
  ];
}

/**
 * Resolves to what draws the dialog, once its picture has loaded.
 * @type {(question: Api.OpenQuestion) => Promise<(send: Send) => unknown>}
 */
async function bodyOf({ form, seat, choices = [], exhibits = [], tips = [] }) {
  const { players, options } = currentGame();
  const face = seat != null && h("div", { class: "row centred" }, avatar(players[seat], "huge"));
  const [first] = exhibits;
  if (form === "choice")
    return (send) => [face, exhibitsView(exhibits), choicesView(choices, send)];
  if (form === "tiles") return (send) => [face, tilePicking(first, send)];
  if (form === "table") {
    const corrector = await tableCorrector(first, options);
    return (send) => corrector((/** @type {Api.GivenSet[]} */ sets) => send({ sets }));
  }
  const picture = first.preview && (await loadPicture(first.preview).catch(() => null));
  return (send) => {
    /** @param {Promise<Api.GivenSet[] | undefined>} next */
    async function change(next) {
      const sets = await next;
      if (sets) send({ sets });
    }
    return [
      exhibitsView(exhibits),
      questionAbout(first.sets, first.only[0], { box: boxOf(options), picture, change }),
      tips.map((tip) => h("p", { class: "soft" }, tip)),
    ];
  };
}

/** @param {Api.OpenQuestion} question */
async function put(question) {
  /** @type {NonNullable<typeof open>} */
  const mine = { id: question.id };
  open = mine;
  const body = await bodyOf(question);
  // A dialog comes back if its answer did not reach the referee.
  while (open === mine) {
    const reply = await ask(question.message, (/** @type {() => void} */ close) => {
      mine.close = close;
      pause();
      return body(close);
    });
    if (reply !== GONE) await reported(answer)(question, reply ?? { choice: "cancel" });
    if (!reply) return;
  }
}

/** @param {Api.GameState} game */
export function showQuestion({ question }) {
  const wanted = question?.aside ? undefined : question;
  if (wanted?.id === open?.id) return;
  open?.close?.(GONE);
  open = undefined;
  if (wanted) reported(put)(wanted);
}
