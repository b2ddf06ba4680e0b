// Shows in the tab's title and icon that the table is waiting for this seat, and rings if asked to.
import { live, onEveryPosition, position } from "./position.js";
import { keep, recall } from "./storage.js";

const LATE_MS = 1000;
const icon = document.querySelector('link[rel="icon"]');
const plainIcon = icon.getAttribute("href");
const sound = document.getElementById("sound");
let audio, wasMyTurn;

function wake() {
  audio ??= new AudioContext();
  return audio.resume().catch(() => {});
}

async function ring() {
  const asked = performance.now();
  await wake();
  // It had to wait for a tap, so you are back already.
  if (performance.now() - asked > LATE_MS) return;
  [659, 880].forEach((pitch, index) => {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

sound.checked = Boolean(recall("sound"));
sound.addEventListener("change", () => {
  keep("sound", sound.checked);
  if (sound.checked) ring();
});
// Safari starts sound only during a tap, and stops it again whenever the phone is locked.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => sound.checked && wake(), true);

onEveryPosition(() => {
  const isMyTurn = "myTurn" in position();
  document.title = position().title;
  if (isMyTurn !== Boolean(wasMyTurn)) icon.href = isMyTurn ? live.dataset.turnIcon : plainIcon;
  if (isMyTurn && wasMyTurn === false && sound.checked) ring();
  wasMyTurn = isMyTurn;
});
