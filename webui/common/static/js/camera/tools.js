// @ts-check
// What a grown-up may do with a live camera. None of it is needed to play.

import { button, h, icon } from "../dom.js";
import { _ } from "../sentences.js";

/** Phones are paired on the computer, which alone is served without HTTPS. */
export const phoneLink = () =>
  location.protocol === "http:" &&
  h("a", { class: "button", href: "/phone" }, icon("phone-pair"), _("Use a phone"));

/**
 * The buttons for what there is an action for. Each closes the dialog that it stands in.
 * @param {Record<"film" | "stop" | "next" | "mark" | "test" | "reveal", false | (() => unknown)>} actions
 */
export function toolButtons({ film, stop, next, mark, test, reveal }) {
  /** @type {(label: string, name: string, action: false | (() => unknown)) => unknown} */
  const tool = (label, name, action) =>
    action &&
    button(label, {
      icon: name,
      onclick(/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) {
        currentTarget.closest("dialog")?.close();
        action();
      },
    });
  return [
    tool(_("Use this camera"), "live", film),
    tool(_("Other camera"), "live-switch", next),
    phoneLink(),
    tool(_("Mark the play area"), "corners", mark),
    tool(_("Test the corners"), "magnifier", test),
    tool(_("That is no rack: show it"), "unlocked", reveal),
    tool(_("Stop the camera"), "live-off", stop),
  ];
}
