// The step that asks who is playing.

import { openDialog } from "/static/common/js/dialog.js";
import { button, h, setChildren } from "/static/common/js/dom.js";
import { _ } from "/static/common/js/sentences.js";
import { animalName, avatar } from "/static/common/js/players.js";
import { facts } from "/static/common/js/facts.js";
import { step, stepForm } from "./steps.js";

const FEWEST = 2;
const MOST = Math.max(...Object.values(facts.boxes).map(({ most }) => most));

const freePictures = (players) => facts.pictures.filter((picture) => players.every((player) => player.picture !== picture));
const addPlayer = (players) => players.push({ name: "", picture: freePictures(players)[0] });

const pickPicture = (pictures) =>
  openDialog(_("Choose a picture"), (close) =>
    h(
      "div",
      { class: "row centred" },
      pictures.map((picture) => h("button", { type: "button", class: "button who", onclick: () => close(picture) }, avatar({ picture }), animalName(picture))),
    ),
  );

/** Changes `draft.players`. A child who cannot write yet is called after their animal. */
export function askPlayers({ players }) {
  const list = h("div", { class: "stack" });
  const change = (action) => async () => {
    const focus = await action();
    draw();
    list.querySelectorAll(".portrait")[focus]?.focus();
  };

  function row(player, seat) {
    const repaint = change(async () => {
      player.picture = (await pickPicture([player.picture, ...freePictures(players)])) ?? player.picture;
      return seat;
    });
    const leave = change(() => players.splice(seat, 1) && 0);
    return h(
      "div",
      { class: "card row naming" },
      h("button", { type: "button", class: "button portrait", "aria-label": _("Choose a picture"), onclick: repaint }, avatar(player)),
      h("input", {
        type: "text",
        value: player.name,
        placeholder: animalName(player.picture),
        maxlength: facts.longestName,
        autocomplete: "off",
        "aria-label": _("Name of player {n}", { n: seat + 1 }),
        oninput: ({ target }) => (player.name = target.value),
      }),
      players.length > FEWEST && button(_("Remove this player"), { icon: "bin", kind: "round quiet", onclick: leave }),
    );
  }

  function draw() {
    const add = button(_("Add a player"), { icon: "plus", onclick: change(() => addPlayer(players) - 1) });
    setChildren(list, players.map(row), players.length < MOST && add);
  }

  while (players.length < FEWEST) addPlayer(players);
  draw();
  const named = () => players.forEach((player) => (player.name = player.name.trim() || animalName(player.picture)));
  return step(_("Who is playing?"), (next) => stepForm(next, named, h("p", { class: "soft" }, _("In the order in which you sit.")), list));
}
