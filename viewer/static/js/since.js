// "Since your last turn": steps its short replay, and puts its card away once the turn has been played.
import { noteBoards, playBoards } from "./motion.js";
import { onEveryPosition, position } from "./position.js";

const STEP_MS = 1600;
const holder = document.getElementById("dialog");
const putAway = () => document.getElementById("since")?.remove();
let timer;
let asked;

function show(url) {
  clearTimeout(timer);
  const frame = document.getElementById("since-frame");
  if (frame) htmx.ajax("GET", url, { source: frame, target: frame, swap: "morph:innerHTML" });
}

holder.addEventListener("htmx:beforeSwap", ({ target }) => target.id === "since-frame" && noteBoards());
holder.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "since-frame") playBoards();
  clearTimeout(timer);
  const next = document.getElementById("since-steps")?.dataset.next;
  if (next) timer = setTimeout(show, STEP_MS, next);
});

// Or a frame that is still on its way would open it again.
holder.addEventListener(
  "close",
  ({ target }) => target.querySelector("#since-frame") && target.remove(),
  true,
);

document.addEventListener("click", ({ target }) => {
  if (target.id === "since-all")
    target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false");
  if (target.closest("#close-since")) putAway();
  if (target.closest("[data-frame]")) show(target.closest("[data-frame]").dataset.frame);
});

// Not while there is an action to undo: the turn goes on, and the board would move under a finger.
onEveryPosition(() => {
  const { prompt, myTurn } = position();
  if (asked && asked !== prompt && !document.getElementById("undo")) putAway();
  asked = myTurn !== undefined && prompt;
});
