// Rings what a lesson's coach points at, and lets nothing else on the board be pressed.
import { CONTROLS } from "./picks.js";
import { live, onEveryPosition } from "./position.js";

const FINGER_PX = 44;
const GAP_PX = 3;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const [tapRing, lookRing] = ["tap", "look"].map((kind) =>
  document.body.appendChild(
    Object.assign(document.createElement("div"), { id: `coach-${kind}`, hidden: true }),
  ),
);

function marks() {
  const coach = live.querySelector(".coach");
  if (!coach) return null;
  const held = live.querySelector('[data-hold][aria-pressed="true"]')?.dataset.hold;
  return JSON.parse(coach.dataset.marks)[held ?? ""];
}

const inSight = (selectors = []) =>
  selectors.map((selector) => live.querySelector(selector)).find((one) => one?.getBoundingClientRect().width);

function surround(ring, target) {
  ring.hidden = !target;
  if (!target) return;
  const box = target.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.max(side + 2 * GAP_PX, FINGER_PX));
  const left = Math.max(box.left + (box.width - width) / 2, 0);
  ring.dataset.around = target.id;
  Object.assign(ring.style, {
    left: `${scrollX + left}px`,
    top: `${scrollY + box.top + (box.height - height) / 2}px`,
    width: `${Math.min(width, document.documentElement.clientWidth - left)}px`,
    height: `${height}px`,
  });
}

function show() {
  const { tap, look } = marks() ?? {};
  surround(tapRing, inSight(tap));
  surround(lookRing, inSight(look));
}

function isInRing({ clientX, clientY }) {
  const { left, right, top, bottom } = tapRing.getBoundingClientRect();
  return !tapRing.hidden && left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

function nudge() {
  const swell = stillness.matches ? { opacity: [1, 0.2, 1] } : { scale: [1, 1.5, 1] };
  tapRing.animate(swell, { duration: 350, iterations: 2 });
  if (!tapRing.hidden) tapRing.scrollIntoView({ block: "nearest" });
}

function screen(event) {
  const tap = marks()?.tap;
  const control = event.target.closest(CONTROLS);
  if (!tap || tap.some((selector) => control?.matches(selector))) return;
  // A small finger may land beside a small piece, and still within its ring.
  const isNear = event.type === "click" && event.isTrusted && event.detail && isInRing(event);
  if (isNear || control || event.target.closest(".game-board")) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
  if (isNear) inSight(tap).dispatchEvent(new MouseEvent("click", event));
  else nudge();
}

live.addEventListener("click", screen, true);
live.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && screen(event), true);

// Pieces glide, and a board can move without a change of size, so no observer would do.
let frame;
function follow() {
  show();
  cancelAnimationFrame(frame);
  if (marks()) frame = requestAnimationFrame(follow);
}

onEveryPosition(follow);
live.addEventListener("held", follow);
