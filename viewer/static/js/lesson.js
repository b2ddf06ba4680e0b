// Within a saved report: shows one position at a time. Without it, they are all on one page.
import { ask, unpack } from "./quiz.js";

const stops = [...document.querySelectorAll(".stop")];
const bar = document.getElementById("stepping");
const [back, on, list, whole] = ["back", "on", "stops", "whole"].map((id) => document.getElementById(id));
const page = document.body.classList;
let shown = 0;
let endQuestion;

const { unprinted, quizzes } = await unpack(document.querySelector("main").dataset.packed);

function show() {
  const index = Math.max(0, stops.indexOf(document.getElementById(location.hash.slice(1))?.closest(".stop")));
  const stop = stops[index];
  shown = index;
  endQuestion?.();
  if (unprinted[index]) stop.querySelector(".stop-board").innerHTML = unprinted[index];
  endQuestion = quizzes[index] && ask(stop, quizzes[index]);
  for (const other of stops) other.classList.toggle("shown", other === stop);
  list.selectedIndex = index;
  back.setAttribute("aria-disabled", index === 0);
  on.setAttribute("aria-disabled", index === stops.length - 1);
  on.textContent = stop.matches(".stop-of-question") ? on.dataset.answer : on.dataset.next;
  if (page.contains("stepping")) scrollTo(0, 0);
}

function go(index) {
  if (!stops[index]) return;
  shown = index;
  location.replace(`#${stops[index].id}`);
}

list.append(...stops.map((stop) => new Option(stop.dataset.label)));
list.addEventListener("change", () => go(list.selectedIndex));
back.addEventListener("click", () => go(shown - 1));
on.addEventListener("click", () => go(shown + 1));
whole.addEventListener("click", () => {
  const isStepping = page.toggle("stepping");
  whole.textContent = isStepping ? whole.dataset.whole : whole.dataset.step;
  if (isStepping) scrollTo(0, 0);
  else stops[shown].scrollIntoView();
});
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isOurs = page.contains("stepping") && event.target !== list && !(event.altKey || event.metaKey);
  if (by && isOurs) go(shown + by);
});
addEventListener("hashchange", show);

show();
page.add("stepping");
bar.hidden = whole.hidden = false;
