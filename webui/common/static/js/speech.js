// Speaks with voices on this device only: any other voice would send the words to a server.

import { mayPlay } from "./mute.js";
import { showNotice } from "./notice.js";
import { _, language } from "./sentences.js";

const RATE = 0.92; // a little slow, for small children
const VOICES_WAIT_MS = 1500; // voices load late, and where there are none no event ever comes

const synth = window.speechSynthesis;

const voicesLoaded = new Promise((resolve) => {
  if (!synth || synth.getVoices().length) return resolve();
  synth.addEventListener("voiceschanged", resolve, { once: true });
  setTimeout(resolve, VOICES_WAIT_MS);
});

/** Resolves to the best on-device voice for the page's language, if there is one. */
export async function findVoice() {
  await voicesLoaded;
  const tag = (voice) => voice.lang.replace("_", "-"); // Android writes nl_NL
  const voices = (synth?.getVoices() ?? []).filter((v) => v.localService && tag(v).split("-")[0] === language);
  return voices.find((v) => v.default) ?? voices.find((v) => navigator.languages.includes(tag(v))) ?? voices[0];
}

export const missingVoiceHelp = () =>
  _("This device has no English voice. Add one in its settings, under speech or accessibility.");

/** Replaces whatever is being said. What was `asked` for is said even when the page is muted. */
export async function say(text, { asked = false } = {}) {
  const voice = await findVoice();
  if (!voice && asked) showNotice(missingVoiceHelp());
  if (!voice || !(asked || mayPlay())) return;
  synth.cancel();
  synth.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: RATE }));
}

// iOS lets a page speak later, after a request, only once it has spoken during a tap.
function unlock() {
  const voice = synth?.getVoices().find((v) => v.localService);
  if (voice) synth.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice, volume: 0 }));
}

addEventListener("click", unlock, { once: true, capture: true });
