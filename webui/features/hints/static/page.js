// @ts-check
// The whisper: this device stands behind one child's rack for a whole game. It shares no voice.

import { get, post, sleep } from "/static/common/js/api.js";
import { byId } from "/static/common/js/by-id.js";
import { loadChildren } from "/static/common/js/children.js";
import { h, icon, setChildren } from "/static/common/js/dom.js";
import { facts } from "/static/common/js/facts.js";
import { Whisper } from "/static/common/js/hint/whisper.js";
import { avatar, playerButtons } from "/static/common/js/players.js";
import { reported } from "/static/common/js/reported.js";
import { _ } from "/static/common/js/sentences.js";
import { speakTo } from "/static/common/js/speech.js";
import { openStage } from "/static/common/js/stage.js";
import { watch } from "/static/common/js/stream.js";

const BETWEEN_LOOKS_MS = 600; // a table's camera has news with every frame

/** @type {Api.GameState} */
const { id, players, options } = facts.game;
const path = `/api/games/${id}`;
const stage = openStage(byId("whisper"), _("Whisper"), () => location.assign(`/games/${id}`));

/** @param {number} seat */
function begin(seat) {
  history.replaceState(null, "", `?seat=${seat}`);
  setChildren(stage.status, avatar(players[seat]));
  const turn = () => post(`${path}/position`, { seat });
  const whisper = new Whisper(stage, options, { turn, silent: true });
  watch(`${path}/live`, () => whisper.think().then(() => sleep(BETWEEN_LOOKS_MS)));
  watch(path, async () => {
    /** @type {Partial<Api.GameState>} */
    const { next } = await get(path).catch(() => ({})); // the whisper tells of any trouble
    if (next) location.replace(`/games/${next}/whisper${location.search}`);
    else await whisper.think();
  });
  reported(async () => {
    /** @type {Api.Profile[]} */
    const children = await loadChildren();
    speakTo(children.filter((child) => child.id === players[seat].child));
  })();
}

const seat = Number(new URLSearchParams(location.search).get("seat") ?? Number.NaN);
if (players[seat]) {
  begin(seat);
} else {
  const film = h(
    "a",
    { class: "button", href: `/games/${id}?camera` },
    icon("live"),
    _("Film the table instead"),
  );
  const picture = [icon("phone-pair"), icon("next"), icon("tiles")];
  stage.card.show(picture, _("Whose rack shall I look at? Tap your animal."), { aloud: false });
  stage.show(h("div", { class: "whose-rack" }, playerButtons(players, begin)));
  setChildren(stage.controls, film);
}
