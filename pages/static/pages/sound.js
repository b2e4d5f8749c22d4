// A few notes, made on the spot. Silent until the player switches sound on.

const TUNES = {
  card: [190],
  chip: [1700, 2100],
  turn: [660, 880],
  win: [523, 659, 784, 1047],
  lose: [294, 220],
};

let audio;

export function play(name) {
  if (!document.documentElement.matches(".sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const length = name === "card" || name === "chip" ? 0.035 : 0.11;
  TUNES[name].forEach((frequency, n) => {
    const start = audio.currentTime + n * length;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, length / 1.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 4 * length);
  });
}
