// The end of a game: the count is revealed stage by stage, over the whole page, before the result can be seen.
// It plays once, for those who played and for whoever is watching as the game ends.
import { onEveryPosition, position } from "./position.js";
import { sound } from "./sound.js";
import { keep, recall } from "./storage.js";

const OPENING_MS = 1500;
const TURN_MS = 550;
const POINT_MS = 110;
const LONGEST_CLIMB_MS = 2200;
const PAUSE_MS = 350;
const LAST_MS = 3200;
const CONFETTI = 36;
const REMEMBERED = 100;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let wasPlaying = false;

function confetti(dialog) {
  for (let number = 0; number < CONFETTI; number++) {
    const piece = Object.assign(document.createElement("i"), { className: `confetti seat-${number % 4}` });
    const [x, drift] = [Math.random() * 100, Math.random() * 30 - 15];
    const end = `translate(${x + drift}vw, 105vh) rotate(${Math.random() * 1400 - 700}deg)`;
    const timing = { duration: 1600 + Math.random() * 1000, delay: Math.random() * 500, easing: "ease-in" };
    dialog.appendChild(piece).animate({ transform: [`translate(${x}vw, 0) rotate(0deg)`, end] }, timing);
  }
}

/** Gives the ms to wait after each change, so that whoever runs it can stop at any of them. */
function* count(dialog) {
  const title = dialog.querySelector("h2");
  const rows = [...dialog.querySelectorAll("li")].map((row) => {
    const parts = [...row.querySelectorAll(".reveal-part")];
    return { row, parts, points: parts.map((part) => Number(part.dataset.points)), score: 0 };
  });
  // With room to spare, so that a full bar does not tell that a score is the best.
  const full = 1.15 * Math.max(1, ...rows.map(({ points }) => points.reduce((sum, each) => sum + each)));
  yield OPENING_MS;
  for (const [stage, words] of JSON.parse(title.dataset.stages).entries()) {
    title.textContent = words;
    for (const { parts } of rows) parts[stage].classList.add("revealed");
    sound("token");
    yield TURN_MS;
    // All climb at one pace, so whoever has the most goes on alone.
    const most = Math.max(...rows.map(({ points }) => points[stage]));
    for (let point = 1; point <= most; point++) {
      for (const climber of rows.filter(({ points }) => points[stage] >= point)) {
        climber.score += 1;
        climber.parts[stage].querySelector("[data-point]:not(.counted)")?.classList.add("counted");
        climber.row.querySelector(".reveal-score").textContent = climber.score;
        climber.row.querySelector(".reveal-track i").style.scale = `${climber.score / full} 1`;
      }
      sound("count");
      yield Math.min(POINT_MS, LONGEST_CLIMB_MS / most);
    }
    yield PAUSE_MS;
  }
  title.textContent = title.dataset.last;
  dialog.classList.add("decided");
  sound("won" in dialog.dataset ? "win" : "end");
  if ("won" in dialog.dataset) confetti(dialog);
  yield LAST_MS;
}

function reveal(template) {
  const dialog = document.body.appendChild(template.content.firstElementChild.cloneNode(true));
  const changes = count(dialog);
  let timer;
  function goOn() {
    // It waits for someone who is looking elsewhere.
    const { done, value } = document.hidden ? { value: OPENING_MS } : changes.next();
    if (done) dialog.close();
    else timer = setTimeout(goOn, value);
  }
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    clearTimeout(timer);
    dialog.remove();
    scrollTo(0, 0);
    document.getElementById("ask").focus({ preventScroll: true });
  });
  dialog.showModal();
  dialog.scrollTop = 0;
  goOn();
}

onEveryPosition(() => {
  const template = document.getElementById("reveal");
  const hasJustEnded = wasPlaying;
  wasPlaying = position().status === "playing";
  if (!template || !(hasJustEnded || "playedIn" in template.dataset)) return;
  const seen = recall("revealed") ?? [];
  const isNew = !seen.includes(template.dataset.table);
  const isKept = isNew && keep("revealed", [...seen, template.dataset.table].slice(-REMEMBERED));
  if (!hasJustEnded && !isKept) return;
  if (!stillness.matches) reveal(template);
  if (hasJustEnded && (stillness.matches || document.hidden)) sound("end");
});
