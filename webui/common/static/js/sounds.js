// Short, soft tunes. "Not yet" sounds like a question, never like a buzzer.

import { mayPlay } from "./mute.js";

const TUNES_HZ = {
  valid: [523, 659, 784],
  invalid: [392, 440],
  unsure: [494, 587],
  win: [523, 659, 784, 1047, 784, 1047],
};
const STEP_S = 0.12;
const RING_S = 0.5;
const VOLUME = 0.12;

let audio;

/** Plays the tune for a status, or "win". */
export function chime(name) {
  if (!mayPlay() || !TUNES_HZ[name]) return;
  audio ??= new AudioContext();
  audio.resume();
  TUNES_HZ[name].forEach((frequency, step) => {
    const start = audio.currentTime + step * STEP_S;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING_S);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + RING_S);
  });
}
