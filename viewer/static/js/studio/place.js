// The position that is wanted. Everything seeks through here, and the board catches up as fast as it can.
import { tellFields } from "../live.js";
import { stepThrough } from "../stepping.js";

export const form = document.getElementById("place");
export const easel = document.getElementById("easel");
export const room = document.getElementById("room");
export const place = form.elements;

/** The game's own. A variation's are found by their position. */
export const moves = () => [...document.querySelectorAll("#moves [data-at]")];
export const rowOf = (line) => document.querySelector(`#moves [data-line="${CSS.escape(line)}"]`);

/** The number of the move whose step holds that event. */
export function numberOf(at = place.at.value) {
  const all = moves();
  const number = all.findIndex((move) => Number(move.dataset.at) >= Number(at));
  return number < 0 ? all.length - 1 : number;
}

/** What a step keeps. */
const LASTING = ["seat", "what_if", "best_moves"];
/** What belongs to one position. */
const PASSING = ["line", "practice", "from", "notes_from", "tried", "answer", "mover", "picks"];
const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, place[name].value]));
const typed = (id) => document.getElementById(id).value;

export const { draw, drawAfresh } = stepThrough(easel, {
  field: "at",
  number: numberOf,
  wanted: () => ({
    ...valuesOf(["at", ...LASTING, ...PASSING]),
    shapes: typed("shapes"),
    note: typed("edited"),
  }),
  queryAt(number) {
    // The best moves, and a variation's verdicts, cost a search each.
    const at =
      !place.best_moves.value && !place.line.value && document.getElementById(`move-${number}`)?.dataset.at;
    return at && { at, ...valuesOf(LASTING) };
  },
});

/**
 * `line` is a position in a variation from that move. Without `number`, only the eyes change.
 * `practice` is the mistake or question that is to be answered there.
 * `by` is "reader", "autoplay", "presenter", "history" or "server".
 * Seeks with the same `gesture`, such as those of one drag, share an entry in the browser's history.
 */
export function seek({ number, line, seat = place.seat.value, practice = "", by = "reader", gesture }) {
  line ??= number === undefined ? place.line.value : "";
  const all = moves();
  const { at } = all[Math.max(0, Math.min(number ?? numberOf(), all.length - 1))].dataset;
  const hasNewEyes = seat !== place.seat.value;
  const isThere = at === place.at.value && line === place.line.value && practice === place.practice.value;
  if (isThere && !hasNewEyes) return;
  place.at.value = at;
  place.line.value = line;
  place.seat.value = seat;
  place.practice.value = practice;
  place.from.value = place.notes_from.value = place.tried.value = place.answer.value = "";
  form.dispatchEvent(new CustomEvent("seek", { detail: { by, gesture } }));
  draw();
  if (hasNewEyes) tellFields();
}

/** Where one move on leads, to `seek`. A variation ends with its last move, unless a fork goes on from there. */
export function ahead() {
  if (!place.line.value) return { number: numberOf() + 1 };
  const next = document.querySelector(`#moves [data-before="${CSS.escape(place.line.value)}"]`);
  return { line: next?.dataset.line };
}

export function behind() {
  return place.line.value ? { line: rowOf(place.line.value)?.dataset.before } : { number: numberOf() - 1 };
}

export const onDrawn = (action) => easel.addEventListener("drawn", action);
export const onSeek = (action) => form.addEventListener("seek", ({ detail }) => action(detail));
/** Runs after the server has changed the room, the move list or the chart. */
export const onUpdate = (action) => room.addEventListener("drawn", action);
