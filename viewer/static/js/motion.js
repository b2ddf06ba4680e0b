// Plays a step out on a board that already shows its outcome, by the cues of viewer/games/cues.py.
//
// Nothing here changes the page's own markup: it is only animated, and what flies is in a layer of its own.
// So wherever the motion is cut short, the page is right.
import { clearGhosts } from "./motion/ghosts.js";
import { faceOf, VERBS, whereIs } from "./motion/verbs.js";

const STEP_BACK_MS = 350;
const CATCH_UP = 2;
const LONGEST_LAG_MS = 2500;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const running = new Set();
let before = new Map();

const boards = () => [...document.querySelectorAll("[data-cues]")];
const gliders = (board) => [...board.querySelectorAll("[data-glide]")];
const msLeft = (one) => (one.effect.getComputedTiming().endTime - one.currentTime) / one.playbackRate;

export function stop() {
  for (const animation of running) animation.cancel();
  running.clear();
  clearGhosts();
}

/** What is still playing goes faster, and gives how long the next step must wait for it. */
function hurry() {
  for (const animation of running) animation.playbackRate = CATCH_UP;
  const lag = Math.max(0, ...[...running].map(msLeft));
  if (lag <= LONGEST_LAG_MS) return lag;
  stop();
  return 0;
}

function play(board, cues, was) {
  const lag = hurry();
  const heard = stillness.matches ? cues.filter(([verb]) => verb === "sound") : cues;
  // All is measured before anything is added, so that the page is laid out once.
  const starts = heard.map(([verb, at, ms, ...rest]) =>
    VERBS[verb]({ board, was, timing: { delay: lag + at, duration: ms } }, ...rest),
  );
  for (const animation of starts.flatMap((start) => start?.() ?? [])) {
    running.add(animation);
    // All ghosts go together, since each change of the page has it styled anew.
    animation.addEventListener("finish", () => running.delete(animation) && !running.size && clearGhosts());
  }
}

export function noteBoards() {
  const noted = (board) => ({
    steps: JSON.parse(board.dataset.cues),
    places: new Map(gliders(board).map((piece) => [piece, whereIs(piece)])),
    faces: new Map([...board.querySelectorAll("g[data-spot]")].map((spot) => [spot, faceOf(spot)])),
  });
  before = new Map(boards().map((board) => [board.id, noted(board)]));
}

export function playBoards() {
  for (const board of boards()) {
    const [from, to, cues] = JSON.parse(board.dataset.cues);
    const was = before.get(board.id);
    const [wasFrom, wasTo] = was?.steps ?? [];
    if (to === wasTo) continue;
    const isNext = from === wasTo;
    if (!isNext || document.hidden) stop();
    if (document.hidden || !(isNext || to === wasFrom)) continue;
    // A piece that makes room, or whose move is taken back, has no cue of its own.
    const cued = isNext ? cues : [];
    const others = gliders(board)
      .map(({ id }) => ["glide", 0, STEP_BACK_MS, `#${id}`])
      .filter(([, , , place]) => !cued.some((cue) => cue[3] === place));
    play(board, [...cued, ...others], was);
  }
}

document.addEventListener("drawing", noteBoards);
document.addEventListener("drawn", playBoards);

// Whoever reaches for the board gets it as it is.
for (const name of ["pointerdown", "keydown"])
  document.addEventListener(name, ({ target }) => target.closest?.(".game-board") && stop(), true);
for (const name of ["scroll", "resize"]) addEventListener(name, stop);
document.addEventListener("close", stop, true);
