// The sounds, each made from a few tones and bursts of noise.

function envelope(audio, source, { at = 0, seconds, gain }) {
  const start = audio.currentTime + at;
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setTargetAtTime(gain, start, 0.002);
  volume.gain.setTargetAtTime(0, start + 0.008, seconds / 6);
  volume.connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
  return volume;
}

const tone =
  (pitch, seconds, { to = pitch, type = "sine", at = 0, gain = 0.14 } = {}) =>
  (audio) => {
    const source = new OscillatorNode(audio, { type, frequency: pitch });
    source.frequency.setTargetAtTime(to, audio.currentTime + at, seconds / 5);
    source.connect(envelope(audio, source, { at, seconds, gain }));
  };

const noise =
  (frequency, seconds, { type = "bandpass", at = 0, gain = 0.2 } = {}) =>
  (audio) => {
    const { sampleRate } = audio;
    const buffer = new AudioBuffer({ length: Math.ceil(seconds * sampleRate), sampleRate });
    const samples = buffer.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source
      .connect(new BiquadFilterNode(audio, { type, frequency }))
      .connect(envelope(audio, source, { at, seconds, gain }));
  };

const tune = (pitches, apart, seconds, how) =>
  pitches.map((pitch, number) => tone(pitch, seconds, { at: number * apart, ...how }));

export const VOICES = {
  turn: tune([659, 880], 0.12, 0.8),
  sail: [noise(500, 0.6, { gain: 0.3 })],
  catch: [tone(260, 0.2, { to: 760 }), noise(1800, 0.25, { gain: 0.12 })],
  sale: tune([1976, 2637, 2349, 3136], 0.06, 0.35, { gain: 0.06 }),
  token: [tone(420, 0.09, { to: 220, type: "triangle", gain: 0.2 })],
  hoof: [
    tone(330, 0.06, { to: 180, type: "triangle" }),
    tone(260, 0.06, { to: 150, type: "triangle", at: 0.06 }),
  ],
  shot: [noise(2400, 0.45, { type: "lowpass", gain: 0.4 }), tone(150, 0.25, { to: 45, gain: 0.3 })],
  foiled: tune([311, 233], 0.16, 0.45, { type: "triangle" }),
  // A ship's bell, whose overtones are out of tune with it.
  time: [tone(392, 2.2), tone(941, 1.5, { gain: 0.07 }), tone(1568, 0.8, { gain: 0.04 })],
  sand: [tone(300, 0.1, { to: 180, type: "triangle" }), noise(6500, 1.4, { at: 0.08, gain: 0.14 })],
  tick: [tone(1180, 0.09, { type: "triangle", gain: 0.18 })],
  count: [tone(1320, 0.05, { gain: 0.05 })],
  end: tune([392, 494, 587], 0.18, 1.3, { type: "triangle", gain: 0.1 }),
  win: tune([523, 659, 784, 1047, 1319], 0.11, 1.5, { type: "triangle", gain: 0.1 }),
};
