// @ts-check
// Speaks, on this device or on the one that speaks for its table.

import { request, timeout } from "./api.js";
import { isMuted, mayPlay, onTap, yieldVoice } from "./mute.js";
import { showNotice } from "./notice.js";
import { _, language } from "./sentences.js";
import { watch } from "./stream.js";
import { bestVoice, plainTag } from "./voices.js";

const RATE = 0.92; // a little slow, for small children
const LITTLE_RATE = 0.76;
const VOICES_WAIT_MS = 1500; // voices load late, and where there are none no event ever comes
const TIMEOUT_MS = 2000;

/** @type {SpeechSynthesis | undefined} */
const synth = window.speechSynthesis;
const device = crypto.getRandomValues(new Uint32Array(2)).join("-");

let rate = RATE;
let room = "";
let tapped = false;
let unlocked = false;
/** Calls go one after another, so that sentences keep their order. */
let calls = Promise.resolve();

const voicesLoaded = new Promise((resolve) => {
  if (!synth || synth.getVoices().length) return resolve(null);
  synth.addEventListener?.("voiceschanged", resolve, { once: true }); // Safari 15 has no events
  setTimeout(resolve, VOICES_WAIT_MS);
});

/** Resolves to the best on-device voice for the page's language, if there is one. */
export async function findVoice() {
  await voicesLoaded;
  return bestVoice(synth?.getVoices() ?? [], language, navigator.languages);
}

/** Slows down while a little one listens. @param {readonly ({little?: boolean} | undefined)[]} children */
export function speakTo(children) {
  rate = children.some((child) => child?.little) ? LITTLE_RATE : RATE;
}

export const missingVoiceHelp = () =>
  _("This device has no English voice. Add one in its settings, under speech or accessibility.");

/**
 * @param {SpeechSynthesisVoice} voice
 * @param {readonly string[]} sentences
 */
function speak(voice, sentences) {
  if (sentences.length) synth?.cancel();
  const manner = { voice, lang: plainTag(voice.lang), rate };
  for (const text of sentences) {
    synth?.speak(Object.assign(new SpeechSynthesisUtterance(text), manner));
  }
}

/**
 * Tells the table's other screens what this one would say. Resolves to whether one of them speaks.
 * @param {string} text
 */
function call(text) {
  const made = calls.then(async () => {
    const voice = await findVoice();
    const able = Boolean(voice) && mayPlay();
    const body = { device, able, tapped, text };
    tapped = false;
    /** @type {Api.VoiceAnswer} */
    const answer = await request("POST", `/api/voices/${room}`, body, {
      signal: timeout(TIMEOUT_MS),
    }).catch(() => ({ elsewhere: false, say: text ? [text] : [] }));
    yieldVoice(answer.elsewhere);
    if (voice && able) speak(voice, answer.say);
    return answer.elsewhere;
  });
  calls = made.then(() => {}).catch(() => {});
  return made;
}

/**
 * From now on, one device speaks and chimes for all the screens that give this name.
 * @param {string} name
 */
export function shareVoice(name) {
  if (room) return;
  room = name;
  watch(`/api/voices/${room}`, () => call(""));
  watch(`/api/voices/${room}/${device}`);
}

/**
 * Replaces whatever is being said. What was `asked` for is said even when the page is muted.
 * @param {string} text
 */
export async function say(text, { asked = false } = {}) {
  const voice = await findVoice();
  if (asked && voice) return speak(voice, [text]);
  if (!asked && isMuted()) return;
  const elsewhere = Boolean(room) && (await call(text));
  if (asked && !elsewhere) showNotice(missingVoiceHelp());
  if (!room && voice && mayPlay()) speak(voice, [text]);
}

onTap(() => {
  tapped = true;
  if (room) setTimeout(() => call("")); // after a tap on the mute button has counted
  // iOS lets a page speak later, after a request, only once it has spoken during a tap.
  const voice = !unlocked && synth?.getVoices().find(({ localService }) => localService);
  if (!voice) return;
  unlocked = true;
  synth?.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice, volume: 0 }));
});
