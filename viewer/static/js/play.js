// Turns presses on the board into picks and moves. What they mean is the server's business.
import { live, onEveryPosition, position, refresh, tab } from "./position.js";

const mover = document.getElementById("mover");
const picks = tab.elements.picks;
const isBehind = () => position().picks !== picks.value;
const isMoving = () => mover.classList.contains("htmx-request");
let pressedMeanwhile = null;

function pick(words) {
  pressedMeanwhile = null;
  picks.value = words.join(" ");
  live.setAttribute("aria-busy", isBehind());
  refresh();
}

function toggle(control) {
  const word = control.dataset.toggle;
  const words = picks.value.split(" ").filter(Boolean);
  const wasPicked = words.includes(word);
  if (control.hasAttribute("aria-pressed")) control.setAttribute("aria-pressed", !wasPicked);
  pick(wasPicked ? words.filter((other) => other !== word) : [...words, word]);
}

function play(control) {
  mover.elements.move.value = control.dataset.move;
  mover.elements.prompt.value = position().prompt;
  htmx.trigger(mover, "play");
}

function press(control) {
  if (isMoving()) return;
  const { dataset } = control;
  if ("toggle" in dataset) toggle(control);
  else if ("pick" in dataset) pick(dataset.pick.split(" ").filter(Boolean));
  // The control still holds the move for earlier picks: press it once the server has caught up.
  else if (isBehind()) pressedMeanwhile = { id: control.id, prompt: position().prompt };
  else if ("move" in dataset && control.getAttribute("aria-disabled") !== "true") play(control);
}

const CONTROLS = "[data-move], [data-pick], [data-toggle], .game-board [aria-disabled]";

live.addEventListener("click", ({ target }) => {
  const control = target.closest(CONTROLS);
  if (control) press(control);
});

live.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(`[role="button"]:is(${CONTROLS})`)) return;
  event.preventDefault();
  if (!event.repeat) press(event.target);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && picks.value && !target.closest("dialog, input, .menu")) pick([]);
});

document.addEventListener("moved", () => {
  picks.value = "";
});

onEveryPosition(() => {
  live.setAttribute("aria-busy", isBehind());
  if (isBehind()) return refresh();
  const control =
    pressedMeanwhile?.prompt === position().prompt && document.getElementById(pressedMeanwhile.id);
  pressedMeanwhile = null;
  if (control) press(control);
});
