// @ts-check
// Short, soft tunes. "Not yet" sounds like a question, never like a buzzer.

import { isMuted, mayChime, onTap } from "./mute.js";

/** @type {Record<string, number[] | undefined>} */
const TUNES_HZ = {
  valid: [523, 659, 784],
  invalid: [392, 440],
  unsure: [494, 587],
  whistle: [2093, 2217, 2093],
  win: [523, 659, 784, 1047, 784, 1047],
};
const STEP_S = 0.12;
const RING_S = 0.5;
const VOLUME = 0.12;
const REST_MS = 2000; // longer than any tune; running on would drain a battery

/** @type {AudioContext | undefined} */
let audio;
let unlocked = false;
let resting = 0;

function wake() {
  // Unless it is called playback, an iPhone's silent switch mutes the chimes but not the voice.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  audio ??= new AudioContext();
  audio.resume().then(
    () => {
      unlocked = true;
    },
    () => {}, // a computer with no speaker
  );
  clearTimeout(resting);
  resting = setTimeout(() => audio?.suspend().catch(() => {}), REST_MS);
  return audio;
}

/**
 * Plays the tune for a status, or "win".
 * @param {string} name
 */
export function chime(name) {
  const tune = TUNES_HZ[name];
  if (!mayChime() || !tune) return;
  const context = wake();
  tune.forEach((frequency, step) => {
    const start = context.currentTime + step * STEP_S;
    const note = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING_S);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + RING_S);
  });
}

// WebKit lets a chime follow a request or a camera only if the sound was once started in a tap.
onTap(() => unlocked || isMuted() || wake());
