// What is asked of the engine: the best moves, a mistake's answer, and another try at it.
import { keep, recall } from "../tab-memory.js";
import { draw, onUpdate, place, seek } from "./place.js";

const showSwitch = () =>
  document.getElementById("show-best")?.setAttribute("aria-pressed", Boolean(place.best_moves.value));
onUpdate(showSwitch);

function showBest(on) {
  place.best_moves.value = on ? "on" : "";
  keep("best-moves", on);
  showSwitch();
  if (on && place.practice.value) seek({});
  draw();
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "show-best") showBest(!place.best_moves.value);
  if (!target.matches("[data-answer], [data-retry]")) return;
  place.answer.value = "answer" in target.dataset ? "on" : "";
  place.tried.value = place.picks.value = "";
  draw();
});

document.addEventListener("DOMContentLoaded", () => {
  if (recall("best-moves") && document.getElementById("show-best") && !place.practice.value) showBest(true);
});
