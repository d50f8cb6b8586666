// The end of a game: is the rack really empty, and who has won?

import { post } from "/static/common/js/api.js";
import { button, h, icon, setChildren } from "/static/common/js/dom.js";
import { _, language } from "/static/common/js/sentences.js";
import { correct } from "./changes.js";
import { ask, askCount, holdButton, yesOrNo } from "/static/common/js/asking.js";
import { avatar, backs } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";
import { reported } from "/static/common/js/reported.js";
import { gamePath } from "./state.js";

const CONFETTI = 24;

const panel = document.getElementById("ending");

/** Resolves to true if a grown-up agrees that the rack is empty, although the count is not. */
export const askIfOut = (question, player) =>
  ask(question, (close) => [
    h("div", { class: "row centred" }, avatar(player, "huge"), backs(player.tiles)),
    h(
      "div",
      { class: "answers" },
      holdButton(_("Yes, it is empty"), () => close(true)),
      button(_("No"), { icon: "invalid", onclick: () => close(false) }),
    ),
  ]);

/** The seat whose rack counts zero, for as long as nobody has said that it is really empty. */
const unconfirmed = ({ winners, players, confirmed }) => (confirmed ? undefined : winners.find((seat) => !players[seat].tiles));

export const isWon = (game) => game.winners.length > 0 && unconfirmed(game) === undefined;

/** The heading of a game that is over. */
export function endingSentence(game) {
  const names = game.winners.map((seat) => game.players[seat].name);
  if (!isWon(game)) return _("Is {name}'s rack really empty?", { name: game.players[unconfirmed(game)].name });
  if (names.length === 1) return _("{name} wins!", { name: names[0] });
  return _("{names} share the win!", { names: new Intl.ListFormat(language).format(names) });
}

function question(game, seat) {
  const player = game.players[seat];
  const answer = reported(async (empty) => {
    if (empty) return correct(game, "confirm_end");
    const tiles = await askCount(_("How many tiles does {name} have?", { name: player.name }), avatar(player, "huge"), 1, 1, facts.box);
    return tiles && correct(game, "recount", { seat, tiles });
  });
  return [h("div", { class: "row centred" }, avatar(player, "huge"), backs(0), icon("unsure", "huge")), yesOrNo(answer)];
}

function celebration({ winners, players }) {
  const pieces = Array.from({ length: CONFETTI }, (_item, index) => {
    const piece = h("i", { "data-ink": "RBGY"[index % 4] });
    Object.assign(piece.style, { left: `${(index + 0.5) * (100 / CONFETTI)}%`, top: `${Math.random() * 60}%`, animationDelay: `${-Math.random()}s` });
    return piece;
  });
  const again = reported(async () => location.assign(`/games/${(await post(gamePath("/again"))).id}`));
  return [
    h("div", { class: "confetti", "aria-hidden": "true" }, pieces),
    h("div", { class: "row centred winners" }, icon("cup", "huge"), winners.map((seat) => avatar(players[seat], "huge"))),
    players[winners[0]].tiles > 0 && h("p", {}, _("Everyone passed, so the fewest tiles win.")),
    button(_("Play again"), { icon: "once-more", kind: "primary big", onclick: again }),
  ];
}

export function showEnding(game) {
  panel.hidden = !game.winners.length;
  setChildren(panel, !panel.hidden && (isWon(game) ? celebration(game) : question(game, unconfirmed(game))));
}
