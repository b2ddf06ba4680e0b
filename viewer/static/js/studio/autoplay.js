// Plays on by itself. Each step waits for the one before to be drawn, so a slow line skips nothing.
import { ahead, moves, numberOf, onDrawn, onSeek, place, seek } from "./place.js";

const STEP_MS = 1400;
const button = document.getElementById("autoplay");
const speed = document.getElementById("speed");
let gesture, timer;

const isAtEnd = () => (place.line.value ? !ahead().line : numberOf() === moves().length - 1);

export function pause() {
  clearTimeout(timer);
  gesture = timer = undefined;
  button.setAttribute("aria-pressed", false);
}

function step() {
  timer = undefined;
  seek({ ...(isAtEnd() ? { number: place.line.value ? numberOf() : 0 } : ahead()), by: "autoplay", gesture });
  if (isAtEnd()) pause();
}

function toggle() {
  if (gesture) return pause();
  gesture = {};
  button.setAttribute("aria-pressed", true);
  step();
}

onDrawn(() => {
  const { seq, line } = document.getElementById("position").dataset;
  const isDrawn = seq === place.at.value && line === place.line.value;
  if (gesture && isDrawn) timer ??= setTimeout(step, STEP_MS / speed.value);
});

onSeek(({ by }) => by === "autoplay" || pause());
button.addEventListener("click", toggle);

document.addEventListener("keydown", (event) => {
  if (event.key !== " " || !event.target.matches("body, #slider, #moves a")) return;
  event.preventDefault();
  if (!event.repeat) toggle();
});
