// Plays the notes that the daemon put on the buzzer's pin.

import { last } from "./dom.js";

const LAG_S = 0.06; // notes arrive unevenly, and are played this late to keep their rhythm
const VOLUME = 0.025;

let audio, oscillator, gain, heard, offset;

/** A browser allows sound only once the visitor has done something. */
export function allowSound() {
  if (audio || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio = new AudioContext();
  oscillator = new OscillatorNode(audio, { type: "square" });
  gain = new GainNode(audio, { gain: 0 });
  oscillator.connect(gain).connect(audio.destination);
  oscillator.start();
}

/** `tones` are the last few pairs of a time and a pitch, where 0 is silence. */
export function playTones(tones) {
  const fresh = heard === undefined ? [] : tones.filter(([time]) => time > heard);
  heard = last(tones)?.[0] ?? 0;
  if (audio?.state !== "running") return;
  for (const [time, hertz] of fresh) {
    const ahead = time + offset - audio.currentTime;
    if (!(ahead > 0 && ahead < 4 * LAG_S)) offset = audio.currentTime + LAG_S - time;
    if (hertz) oscillator.frequency.setValueAtTime(hertz, time + offset);
    gain.gain.cancelScheduledValues(time + offset);
    gain.gain.setValueAtTime(hertz ? VOLUME : 0, time + offset);
    gain.gain.setValueAtTime(0, time + offset + 0.5); // in case the note's end never arrives
  }
}
