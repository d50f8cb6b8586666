// The live camera as a game's way to see the table.

import { openDialog } from "/static/common/js/dialog.js";
import { button, h, icon } from "/static/common/js/dom.js";
import { choosePhoto } from "/static/common/js/photo-picker.js";
import { _ } from "/static/common/js/sentences.js";
import { say } from "/static/common/js/speech.js";
import { addTableSource, chooseSource, currentGame, endTurn, isPaused, onPause, sightIn } from "./seams.js";
import { HandsFree } from "./hands-free.js";
import { LiveView, sentToFilm } from "/static/common/js/camera/view.js";

const view = new LiveView({
  path: `/api/games/${currentGame().id}/live`,
  options: () => ({}), // the server knows the game's
  area: () => currentGame().area,
  marks: false,
  onState,
  onPhoto: () => endTurn({ look: lookAtPhoto }),
});
const handsFree = new HandsFree(view, look);
let filmedElsewhere = false;

function onState({ camera, shown }) {
  if (camera === "other" && !filmedElsewhere) chooseSource("live");
  filmedElsewhere ||= camera === "other";
  if (sentToFilm && currentGame().winners.length && shown && shown !== location.pathname) location.replace(`${shown}?camera`);
  handsFree.update();
}

async function lookAtPhoto() {
  const photo = await choosePhoto({ capture: true });
  return photo && sightIn(photo);
}

/** Resolves to whether the picture is to be used as it is, or to undefined. */
function askAboutCover(message) {
  say(message);
  return openDialog(message, (close) => [
    h("p", { class: "live-hands" }, icon("live-hand")),
    button(_("Look again"), { icon: "live", kind: "primary big", onclick: () => close(false) }),
    button(_("Nothing is hidden"), { kind: "quiet", onclick: () => close(true) }),
  ]);
}

async function look({ draw = false, anyway = false } = {}) {
  if (!view.feed.state.camera && !view.feed.camera.wanted) {
    if (draw) return null;
    if (view.feed.camera.trouble) return lookAtPhoto();
  }
  view.endTest();
  try {
    const { sets, preview, version, advice_messages: advice } = await view.feed.look({ anyway });
    let latest = version;
    // If the tiles have moved on meanwhile, there is nothing left to correct.
    const onHeard = async (heard) => (latest = await view.correct(heard, latest).catch(() => latest));
    return { sets, preview, advice, version, onHeard };
  } catch (error) {
    if (draw && error.code === "no_camera") return null;
    if (error.code !== "covered") throw error;
    const answer = await askAboutCover(error.message);
    return answer === undefined ? undefined : look({ draw, anyway: answer });
  }
}

addTableSource({
  name: "live",
  label: _("Live camera"),
  icon: "live",
  look,
  start(slot) {
    slot.append(h("div", { class: "stack live-game" }, view.element, handsFree.option));
    view.resume();
  },
  stop: () => view.feed.camera.stop(),
  wholePhoto: () => view.feed.wholePhoto(),
});
view.feed.paused = isPaused();
onPause((paused) => view.pause(paused));
if (sentToFilm) chooseSource("live");
