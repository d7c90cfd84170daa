// Short tones, made on the spot. They play only if the user has asked for sound.

import { preferences } from "./storage.js";

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets audio begin only during a press. */
export function unlockSound() {
  if (preferences.get().sound) (audio ??= new AudioContext()).resume();
}

export function playTurn() {
  tone(587, 0, 0.35, 0.15);
  tone(880, 0.11, 0.5, 0.15);
}

export function playSeed() {
  tone(900 + Math.random() * 500, 0, 0.04, 0.08);
}

/**
 * @param {number} hertz
 * @param {number} delay In seconds, as is the length.
 * @param {number} length
 * @param {number} volume
 */
function tone(hertz, delay, length, volume) {
  if (!audio || !preferences.get().sound) return;
  const start = audio.currentTime + delay;
  const [oscillator, gain] = [new OscillatorNode(audio, { frequency: hertz }), new GainNode(audio)];
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  oscillator.connect(gain).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}
