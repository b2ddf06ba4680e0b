// What is asked of the engine: the best moves, a mistake's answer, and another try at it.
import { keep, recall } from "../tab-memory.js";
import { draw, place, seek } from "./place.js";

function showBest(on) {
  place.best_moves.value = on ? "on" : "";
  keep("best-moves", on);
  document.getElementById("show-best").setAttribute("aria-pressed", on);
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
