// The slider, the buttons, the keys, the move list, the timeline and the chart all seek.
import { askForRegions } from "../regions.js";
import { ahead, behind, draw, easel, moves, numberOf, place, seek } from "./place.js";

askForRegions(easel, ({ elt }) => elt === easel);

const SLOP_PX = 12;
const slider = document.getElementById("slider");
const chart = document.getElementById("chart");
let gesture = {};

const rounds = () => moves().flatMap((move, number) => (move.matches("li:first-child > *") ? [number] : []));

function placeOf(link) {
  const asked = new URLSearchParams(link.search);
  return { number: numberOf(asked.get("at")), line: asked.get("line") ?? "" };
}

/** Row by row, into variations and out of them. */
function listed(by) {
  const rows = [...document.querySelectorAll("#moves .move")];
  const row = rows[rows.findIndex((each) => each.hasAttribute("aria-current")) + by];
  return row ? placeOf(row) : {};
}

/** A mark that stands for several goes to each in turn. */
function nextStop({ dataset }) {
  const stops = dataset.stops.split(" ");
  return numberOf(stops[(stops.indexOf(place.at.value) + 1) % stops.length]);
}

const JUMPS = {
  first: () => ({ number: 0 }),
  last: () => ({ number: Infinity }),
  back: behind,
  on: ahead,
  "round-back": () => ({ number: rounds().findLast((start) => start < numberOf()) ?? 0 }),
  "round-on": () => ({ number: rounds().find((start) => start > numberOf()) ?? Infinity }),
  above: () => listed(-1),
  below: () => listed(1),
};

const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };
const SHIFTED_KEYS = { ArrowLeft: "round-back", ArrowRight: "round-on" };
const LIST_KEYS = { ArrowUp: "above", ArrowDown: "below" };

slider.addEventListener("input", () => seek({ number: slider.valueAsNumber, gesture }));
addEventListener("pointerdown", () => (gesture = {}), true);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (target !== slider && target.closest("input:not([type=checkbox]), textarea, dialog")) return;
  // A list keeps the focus after a choice. It takes ↑ and ↓, and ← and → still step.
  if (target.matches("select") && !["ArrowLeft", "ArrowRight"].includes(key)) return;
  if (!event.repeat) gesture = {};
  const jump = event.shiftKey
    ? SHIFTED_KEYS[key]
    : (KEYS[key] ?? (target.closest("#moves") && LIST_KEYS[key]));
  if (!jump) return;
  event.preventDefault();
  seek({ ...JUMPS[jump](), gesture });
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-jump]");
  const landmark = event.target.closest("#timeline [data-stops]");
  if (button) seek(JUMPS[button.dataset.jump]());
  if (landmark) seek({ number: nextStop(landmark) });
  if (event.target.id === "more-notes") {
    place.notes_from.value = event.target.value;
    draw();
  }

  const link = event.target.closest("a[href]");
  if (link?.pathname !== location.pathname || link.origin !== location.origin || link.hash) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const asked = new URLSearchParams(link.search);
  if (!asked.has("at")) return;
  event.preventDefault();
  // The move list may still be the one that was drawn for other eyes.
  const seat = (!link.closest("#moves") && asked.get("seat")) || undefined;
  seek({ ...placeOf(link), seat });
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "viewpoint") seek({ seat: target.value });
});

function seekOnChart({ clientX }) {
  const { left, width } = chart.firstElementChild.getBoundingClientRect();
  seek({ number: Math.round(((clientX - left) / width) * (moves().length - 1)), gesture });
}

let touchedAt;

/** A finger may be scrolling the page, so it drags only once it has gone sideways. */
function isDrag({ buttons, pointerType, clientX, clientY }) {
  if (pointerType !== "touch" || !touchedAt) return buttons === 1;
  const across = Math.abs(clientX - touchedAt.clientX);
  if (across > Math.max(SLOP_PX, 2 * Math.abs(clientY - touchedAt.clientY))) touchedAt = undefined;
  return !touchedAt;
}

chart.addEventListener("pointerdown", (event) => {
  touchedAt = event;
  // The final count pushes the chart down, out from under a drag.
  chart.setPointerCapture(event.pointerId);
});
chart.addEventListener("click", seekOnChart);
chart.addEventListener("pointermove", (event) => isDrag(event) && seekOnChart(event));
