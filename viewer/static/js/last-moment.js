// A hand that was on its way when the time ran out still lands on the old decision. Sent as that, the move
// is refused and goes on record, instead of being lost or played in a position that its player has not seen.
import { live, onEveryPosition, position } from "./position.js";
import { serverNow } from "./server-time.js";

const REACTION_MS = 800;
const CLOCK_DOUBT_MS = 250;

let offered = null;
let overtaken = null;

function offer() {
  const deadlines = [...live.querySelectorAll("[data-deadline]")].map((timer) => timer.dataset.deadline);
  if (!("myTurn" in position()) || !deadlines.length) return null;
  const moves = [...live.querySelectorAll("[data-move][id]")].map((one) => [one.id, one.dataset.move]);
  return { prompt: position().prompt, deadline: Math.min(...deadlines), moves: new Map(moves) };
}

onEveryPosition(() => {
  const isOvertaken = offered && offered.prompt !== position().prompt;
  if (isOvertaken && serverNow() + CLOCK_DOUBT_MS >= offered.deadline) {
    overtaken = { ...offered, until: performance.now() + REACTION_MS };
  }
  offered = offer();
});

live.addEventListener("held", () => {
  offered &&= offer();
});

// Once a move has been answered, whatever is pressed next is a new decision.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.requestConfig.formData.has("move")) offered = overtaken = null;
});

/** The decision that the clock has only just closed, with its prompt and its controls' moves. Given once. */
export function justOvertaken() {
  const found = overtaken && performance.now() < overtaken.until ? overtaken : null;
  overtaken = null;
  return found;
}
