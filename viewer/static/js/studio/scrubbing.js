// The slider, the buttons, the keys, the move list, the timeline and the chart all seek.
import { askForRegions } from "../regions.js";
import { easel, moves, numberOf, seek } from "./place.js";

askForRegions(easel, ({ elt }) => elt === easel);

const slider = document.getElementById("slider");
const chart = document.getElementById("chart");
let gesture = {};

const rounds = () => moves().flatMap((move, number) => (move.matches("li:first-child > *") ? [number] : []));

const JUMPS = {
  first: () => 0,
  last: () => Infinity,
  back: () => numberOf() - 1,
  on: () => numberOf() + 1,
  "round-back": () => rounds().findLast((start) => start < numberOf()) ?? 0,
  "round-on": () => rounds().find((start) => start > numberOf()) ?? Infinity,
};

const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };
const SHIFTED_KEYS = { ArrowLeft: "round-back", ArrowRight: "round-on" };
const LIST_KEYS = { ArrowUp: "back", ArrowDown: "on" };

slider.addEventListener("input", () => seek({ number: slider.valueAsNumber, gesture }));
addEventListener("pointerdown", () => (gesture = {}), true);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (target !== slider && target.closest("input, textarea, select, dialog")) return;
  if (!event.repeat) gesture = {};
  const jump = event.shiftKey
    ? SHIFTED_KEYS[key]
    : (KEYS[key] ?? (target.closest("#moves") && LIST_KEYS[key]));
  if (!jump) return;
  event.preventDefault();
  seek({ number: JUMPS[jump](), gesture });
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-jump]");
  const landmark = event.target.closest("#timeline [data-at]");
  if (button) seek({ number: JUMPS[button.dataset.jump]() });
  if (landmark) seek({ number: numberOf(landmark.dataset.at) });

  const link = event.target.closest("a[href]");
  if (link?.pathname !== location.pathname || link.hash || event.ctrlKey || event.metaKey || event.shiftKey)
    return;
  const asked = new URLSearchParams(link.search);
  if (!asked.has("at")) return;
  event.preventDefault();
  // The move list may still be the one that was drawn for other eyes.
  const seat = (!link.closest("#moves") && asked.get("seat")) || undefined;
  seek({ number: numberOf(asked.get("at")), seat });
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "viewpoint") seek({ seat: target.value });
});

function seekOnChart({ clientX }) {
  const { left, width } = chart.firstElementChild.getBoundingClientRect();
  seek({ number: Math.round(((clientX - left) / width) * (moves().length - 1)), gesture });
}

// The final count pushes the chart down, out from under a drag.
chart.addEventListener("pointerdown", ({ pointerId }) => chart.setPointerCapture(pointerId));
chart.addEventListener("click", seekOnChart);
chart.addEventListener("pointermove", (event) => event.buttons === 1 && seekOnChart(event));
