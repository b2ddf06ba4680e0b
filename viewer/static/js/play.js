// Turns presses on the board into picks and moves. What they mean is the server's business.
import { catchUp, isBehind, isMoving } from "./catching-up.js";
import { justOvertaken } from "./last-moment.js";
import { holding, onPress } from "./picks.js";
import { live, onEveryPosition, position, tab } from "./position.js";
import { serverNow } from "./server-time.js";
import { keep, recall } from "./tab-memory.js";

const mover = document.getElementById("mover");
const picks = tab.elements.picks;
const hold = holding(live);
let pressedMeanwhile = null;
let clickedAt;

const decision = () => `${position().url} ${position().prompt}`;

function pick(words, held) {
  pressedMeanwhile = null;
  picks.value = words.join(" ");
  keep("picks", { for: decision(), words });
  hold(held);
  catchUp();
}

function toggle(control) {
  const word = control.dataset.toggle;
  const words = picks.value.split(" ").filter(Boolean);
  const wasPicked = words.includes(word);
  if (control.hasAttribute("aria-pressed")) control.setAttribute("aria-pressed", !wasPicked);
  pick(wasPicked ? words.filter((other) => other !== word) : [...words, word]);
}

function play(move, prompt) {
  mover.elements.move.value = move;
  mover.elements.prompt.value = prompt;
  htmx.trigger(mover, "play");
}

function press(control, at = serverNow()) {
  if (isMoving()) return;
  const { dataset } = control;
  const overtaken = justOvertaken();
  clickedAt = at;
  if (overtaken?.moves.has(control.id)) play(overtaken.moves.get(control.id), overtaken.prompt);
  else if ("toggle" in dataset) toggle(control);
  else if ("hold" in dataset) pick([], dataset.hold);
  else if ("pick" in dataset) pick(dataset.pick.split(" ").filter(Boolean));
  // The control still holds the move for earlier picks: press it once the server has caught up.
  else if (isBehind()) pressedMeanwhile = { id: control.id, prompt: position().prompt, at };
  else if ("move" in dataset && control.getAttribute("aria-disabled") !== "true")
    play(dataset.move, position().prompt);
}

onPress(live, press);

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.closest("dialog, input, .menu")) pick([]);
});

// A reload keeps what was picked, and so a lesson's place.
const picked = recall("picks");
if (picked?.for === decision() && picked.words.length) pick(picked.words);

document.addEventListener("moved", () => pick([]));

onEveryPosition(() => {
  if (isBehind()) return;
  const pressed = pressedMeanwhile;
  const control = pressed && document.getElementById(pressed.id);
  pressedMeanwhile = null;
  if (!control) return;
  if (pressed.prompt === position().prompt) return press(control, pressed.at);
  const overtaken = justOvertaken();
  const move = control.dataset.move;
  clickedAt = pressed.at;
  if (move && overtaken?.prompt === pressed.prompt) play(move, pressed.prompt);
});

// If the move is refused, this is kept as its player's claim. Where the page asks first, the answer counts.
document.addEventListener("htmx:configRequest", ({ target, detail: { formData } }) => {
  if (formData.has("move"))
    formData.set("clicked_at", Math.round(target === mover ? clickedAt : serverNow()));
});
