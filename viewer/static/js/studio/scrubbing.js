// The slider, the buttons, the keys, the move list, the timeline and the chart all seek.
import { ahead, behind, draw, moves, numberOf, place, seek } from "./place.js";

const SNAP_PX = 9;
const slider = document.getElementById("slider");
const chart = document.getElementById("chart");
let gesture = {};

const rounds = () => moves().flatMap((move, number) => (move.matches("li:first-child > *") ? [number] : []));

function placeOf(link) {
  const asked = new URLSearchParams(link.search);
  return { number: numberOf(asked.get("at")), line: asked.get("line") ?? "" };
}

/** A move that is still hidden by its question leads to the question. */
function placeOfRow(row) {
  const there = placeOf(row);
  if (!row.querySelector(".move-asked") || "told" in row.dataset) return there;
  return there.line ? { ...there, line: row.dataset.before } : { number: there.number - 1 };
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
  // On a phone these links are far below the board.
  if (!link.closest("#moves")) scrollTo(0, 0);
  // The move list may still be the one that was drawn for other eyes.
  const seat = (!link.closest("#moves") && asked.get("seat")) || undefined;
  seek({
    ...(link.matches(".move") ? placeOfRow(link) : placeOf(link)),
    seat,
    practice: asked.get("practice") ?? "",
  });
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "viewpoint") seek({ seat: target.value });
});

// The slider lies over the chart. Safari on a phone moves it only by its thumb, so a finger is followed here.
slider.addEventListener("pointermove", ({ pointerType, clientX }) => {
  if (pointerType !== "touch") return;
  const { left, width } = chart.getBoundingClientRect();
  seek({ number: Math.round(((clientX - left) / width) * (moves().length - 1)), gesture });
});

let pressedAt;
slider.addEventListener("pointerdown", ({ clientX }) => (pressedAt = clientX));

/** A press near one of the chart's dots means that very move. */
slider.addEventListener("click", ({ clientX, detail }) => {
  if (!detail || Math.abs(clientX - pressedAt) > SNAP_PX) return;
  const { left, width } = chart.getBoundingClientRect();
  const pressed = ((clientX - left) / width) * (moves().length - 1);
  const [dot] = [...chart.querySelectorAll(".swing")]
    .map(({ dataset }) => Number(dataset.number))
    .sort((one, other) => Math.abs(one - pressed) - Math.abs(other - pressed));
  const isNear = (Math.abs(dot - pressed) * width) / (moves().length - 1) < SNAP_PX;
  seek({ number: isNear ? dot : Math.round(pressed), gesture });
});
