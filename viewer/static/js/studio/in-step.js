// Keeps the slider, the move list, the chart's cursor and the viewpoint on the wanted position.
import { moves, numberOf, onSeek, onUpdate, place, rowOf } from "./place.js";

const slider = document.getElementById("slider");
const list = document.querySelector(".move-list");
/** The moves that have been seen. Until then, a question hides its move in the list. */
const told = new Set();
const nameOf = (row) => row.id || row.dataset.line;
let marked, scrolling;

function mark() {
  const [all, number] = [moves(), numberOf()];
  // A move that has just been made is listed a moment later.
  const move = (place.line.value && rowOf(place.line.value)) || all[number];
  const share = `${(100 * number) / Math.max(all.length - 1, 1)}%`;
  slider.max = all.length - 1;
  slider.value = number;
  slider.style.setProperty("--done", share);
  slider.setAttribute("aria-valuetext", `${number}: ${all[number].querySelector(".move-text").textContent}`);
  for (const end of ["x1", "x2"]) document.getElementById("chart-cursor")?.setAttribute(end, share);
  document.getElementById("viewpoint").value = place.seat.value;

  for (const other of list.querySelectorAll("[aria-current]")) {
    other.removeAttribute("aria-current");
    other.tabIndex = -1;
  }
  move.setAttribute("aria-current", "step");
  move.tabIndex = 0;
  told.add(nameOf(move));
  for (const { parentElement: row } of list.querySelectorAll(".move-asked"))
    row.toggleAttribute("data-told", told.has(nameOf(row)));
  marked = move.dataset.line;
  return move;
}

function reveal() {
  const move = mark();
  if (list.contains(document.activeElement)) move.focus({ preventScroll: true });
  // Measuring lays the page out, so it waits until the board has changed too.
  cancelAnimationFrame(scrolling);
  scrolling = requestAnimationFrame(scrollToMark);
}

/** Scrolls the list alone: scrollIntoView would take the page along, away from the board. */
function scrollToMark() {
  const move = list.querySelector("[aria-current]") ?? mark();
  const [frame, row] = [list.getBoundingClientRect(), move.getBoundingClientRect()];
  const margin = Math.min(frame.height / 3, 56);
  if (row.top < frame.top + margin || row.bottom > frame.bottom - margin / 2) {
    list.scrollTop += row.top - frame.top - Math.max(margin, (frame.height - row.height) / 2);
  }
}

reveal();
onSeek(reveal);
onUpdate(() => (place.line.value && marked !== place.line.value ? reveal() : mark()));
// Notes and cards come and go beside the list, and take its room.
new ResizeObserver(reveal).observe(list);
