// Presses on the board become picks and moves, as at a table. A move is an answer in practice, and otherwise a “What if?”.
import { holding, onPress } from "../picks.js";
import { keep, recall } from "../tab-memory.js";
import { pause } from "./autoplay.js";
import { rescue } from "./drafts.js";
import { draw, easel, numberOf, onDrawn, onSeek, onUpdate, place, seek } from "./place.js";
import { leave } from "./together.js";

const studio = document.getElementById("main");
const trial = document.getElementById("trial");
const position = () => document.getElementById("position").dataset;
const hold = holding(easel);
let pressedMeanwhile;

/** While arrows are being drawn, presses are theirs. */
export const takesMoves = () =>
  Boolean(place.practice.value) || (Boolean(place.what_if.value) && !document.getElementById("drawing").open);

const isHere = () =>
  position().seq === place.at.value &&
  ["line", "practice", "tried"].every((name) => position()[name] === place[name].value);
const isBehind = () => position().picks !== place.picks.value || position().mover !== place.mover.value;

function showSwitch() {
  studio.toggleAttribute("data-what-if", Boolean(place.what_if.value));
  document.getElementById("try-moves")?.setAttribute("aria-pressed", Boolean(place.what_if.value));
}

function turn(on) {
  if (place.practice.value) seek({});
  place.what_if.value = on ? "on" : "";
  keep("what-if", on);
  showSwitch();
  pick([]);
  draw();
}

function pick(words, held) {
  const before = place.picks.value;
  pressedMeanwhile = undefined;
  place.picks.value = words.join(" ");
  hold(held);
  if (place.picks.value !== before) draw();
}

function press(control) {
  const { dataset } = control;
  const words = place.picks.value.split(" ").filter(Boolean);
  pause();
  leave();
  if (!isHere() || trial.classList.contains("htmx-request")) return;
  if ("toggle" in dataset) {
    const others = words.filter((word) => word !== dataset.toggle);
    pick(others.length < words.length ? others : [...words, dataset.toggle]);
  } else if ("hold" in dataset) pick([], dataset.hold);
  else if ("pick" in dataset) pick(dataset.pick.split(" ").filter(Boolean));
  // The control still holds the move for earlier picks: press it once the server has caught up.
  else if (isBehind()) pressedMeanwhile = control.id;
  else if ("move" in dataset && control.getAttribute("aria-disabled") !== "true") {
    (place.practice.value ? attempt : vary)(dataset.move);
  }
}

function vary(move) {
  trial.elements.move.value = move;
  htmx.trigger(trial, "play");
}

function attempt(move) {
  place.tried.value = `${place.tried.value} ${move}`.trim();
  pick([]);
  draw();
}

onPress(studio, (control) => {
  if (!takesMoves() && control.closest("[data-spot], svg")) return;
  press(control);
});

/** Someone has removed the variation that was asked for, and the server shows where it began. */
function leaveWhatIsGone() {
  rescue(position().gone);
  document.getElementById("notice").replaceChildren(document.getElementById("gone").content.cloneNode(true));
  seek({ line: "", by: "server" });
}

onDrawn(() => {
  if (position().gone && position().gone === place.line.value) leaveWhatIsGone();
  if (!pressedMeanwhile || isBehind()) return;
  const control = document.getElementById(pressedMeanwhile);
  pressedMeanwhile = undefined;
  if (control) press(control);
});

onSeek(() => {
  place.mover.value = place.picks.value = "";
  pick([]);
});

document.addEventListener("went", ({ detail }) => {
  if (!place.what_if.value) turn(true);
  seek({ number: numberOf(detail.at), line: detail.line });
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "try-moves") turn(!place.what_if.value);
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "mover") return;
  place.mover.value = target.value;
  pick([]);
  draw();
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.closest("dialog, input, .menu")) pick([]);
});

// A guest has not given their name yet.
studio.addEventListener("htmx:validation:halted", () => document.getElementById("author").reportValidity());

onUpdate(showSwitch);
document.addEventListener("DOMContentLoaded", () => {
  if (recall("what-if") && document.getElementById("try-moves")) turn(true);
  if (position().gone) leaveWhatIsGone();
});
