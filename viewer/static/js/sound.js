// The table's sounds and vibrations, and the button that mutes them.
import { claim, speaks } from "./sound/speaker.js";
import { VOICES } from "./sound/voices.js";
import { keep, recall } from "./storage.js";

const LATE_MS = 500;
const BUZZES = { turn: [90], sand: [60, 60, 60], tick: [40] };
const mute = document.getElementById("mute");
let isOn = recall("sound") ?? true;
let audio;

const wasTapped = () => Boolean(audio) || navigator.userActivation?.hasBeenActive;

async function wake() {
  audio ??= new AudioContext();
  await audio.resume().catch(() => {});
}

/** `isOwn` is for what this seat must not miss: it is felt too, and comes from this seat's own tab. */
export async function sound(name, isOwn = false) {
  if (!isOn || !wasTapped() || !speaks(isOwn)) return;
  if (isOwn && !document.hidden) navigator.vibrate?.(BUZZES[name]);
  const asked = performance.now();
  await wake();
  // Otherwise it had to wait for a tap, and its moment has passed.
  if (performance.now() - asked < LATE_MS) for (const part of VOICES[name]) part(audio);
}

function show() {
  mute.setAttribute("aria-pressed", !isOn);
}

mute.addEventListener("click", () => {
  isOn = !isOn;
  keep("sound", isOn);
  show();
  if (isOn) sound("turn");
  else audio?.suspend();
});

addEventListener("storage", () => {
  isOn = recall("sound") ?? true;
  show();
});

// Safari starts sound only during a tap, and stops it again whenever the phone is locked.
for (const gesture of ["click", "keydown"])
  addEventListener(
    gesture,
    () => {
      claim();
      if (isOn) wake();
    },
    true,
  );

function onSight() {
  if (!document.hidden && wasTapped()) claim();
}

document.addEventListener("visibilitychange", onSight);
document.addEventListener("sound", ({ detail }) => sound(detail));
onSight();
show();
