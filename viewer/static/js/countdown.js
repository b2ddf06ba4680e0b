// Runs every timer on the page by the server's clock, so that all tabs show the same.
import { onEveryPosition, position } from "./position.js";
import { serverNow } from "./server-time.js";
import { sound } from "./sound.js";

const LAST_SECONDS = 5;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const ticked = {};
let next, sandSeen;

function asClock(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function write(timer, selector, text) {
  for (const element of timer.querySelectorAll(selector)) {
    if (element.textContent !== text) element.textContent = text;
  }
}

/** Everyone hears the sand, and only the player who is asked hears their turn clock. */
function beHeard(timer, seconds) {
  const [isSand, isMine] = [timer.id !== "turn-clock", "myTurn" in position()];
  const { deadline } = timer.dataset;
  if (isSand && sandSeen !== deadline) sound("sand", isMine);
  if (isSand) sandSeen = deadline;
  if (!(isSand || isMine) || seconds > LAST_SECONDS || !seconds || ticked[timer.id] === seconds) return;
  ticked[timer.id] = seconds;
  sound("tick", isMine);
}

function tick() {
  clearTimeout(next);
  const timers = document.querySelectorAll("#live [data-deadline]");
  for (const timer of timers) {
    const length = Number(timer.dataset.length);
    const left = Math.min(length, Math.max(0, Number(timer.dataset.deadline) - serverNow()));
    const seconds = Math.ceil(left / 1000);
    timer.style.setProperty("--left", (stillness.matches ? seconds * 1000 : left) / length);
    timer.toggleAttribute("data-urgent", seconds <= 10);
    beHeard(timer, seconds);
    write(timer, "[data-seconds]", String(seconds));
    write(timer, "[data-clock]", asClock(seconds));
  }
  if (timers.length) next = setTimeout(tick, 40);
}

// After this turn of the event loop, so that the time which came with the position has been heard.
onEveryPosition(() => queueMicrotask(tick));
