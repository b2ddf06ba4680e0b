// Says what a thing on the board does, when it is tapped or stepped to. The words are all on the page.
//
//   data-about="ID…"     the elements whose texts explain it; "title" stands for its own title
import { CONTROLS } from "./picks.js";
import { live } from "./position.js";

const panel = document.getElementById("explanation");
const text = document.getElementById("explanation-text");
const stepper = document.getElementById("explain");
let subject;

function wordsOf(id, thing) {
  if (id === "title") return thing.getAttribute("title") ?? thing.querySelector("title").textContent;
  const source = document.getElementById(id);
  const lines = [...source.querySelectorAll("li")];
  return (lines.length ? lines : [source])
    .map((line) => line.textContent.trim().replace(/[^.]$/, "$&."))
    .join(" ");
}

const about = (thing) =>
  thing.dataset.about
    .split(" ")
    .map((id) => wordsOf(id, thing))
    .join(" ");

/** With no thing, it says how to ask. */
function show(thing) {
  subject?.removeAttribute("data-explained");
  subject = thing;
  thing?.setAttribute("data-explained", "");
  text.textContent = thing ? about(thing) : wordsOf("about-asking");
  panel.hidden = false;
}

function close() {
  subject?.removeAttribute("data-explained");
  subject = undefined;
  if (panel.contains(document.activeElement)) stepper.focus();
  panel.hidden = true;
  text.textContent = "";
}

/** Goes to the next thing that has something else to say. */
function step(way) {
  const shown = [...live.querySelectorAll("[data-about]")].filter((one) => one.getClientRects().length);
  const things = [...new Map(shown.map((one) => [about(one), one])).values()];
  const at = things.findIndex((one) => subject && about(one) === about(subject));
  show(things.at((Math.max(at, way < 0 ? 0 : -1) + way) % things.length));
}

function announce() {
  const line = Object.assign(document.createElement("p"), { textContent: text.textContent });
  document.getElementById("announcer").append(line);
}

live.addEventListener("click", ({ target }) => {
  const thing = target.closest(".in-play [data-about]");
  const control = target.closest(`${CONTROLS}, button, a`);
  // Picking a token says what it does. Any other control is only pressed.
  const isAsked = thing && (!control || (control.matches("[data-pick]") && control.contains(thing)));
  if (isAsked && thing !== subject) show(thing);
  else close();
});

stepper.addEventListener("click", () => {
  if (panel.hidden) show();
  else step(1);
  announce();
});

stepper.addEventListener("keydown", (event) => {
  const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!way || panel.hidden) return;
  event.preventDefault();
  step(way);
  announce();
});

document.getElementById("close-explanation").addEventListener("click", close);
document.addEventListener("moved", close);

// The first Escape closes this, and leaves the picks as they are.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || panel.hidden || event.target.closest("dialog, .menu")) return;
    event.stopPropagation();
    close();
  },
  true,
);

// What is said follows the board, so a secret goes when its piece does.
live.addEventListener("drawn", () => {
  if (subject?.matches(".in-play [data-about]") && subject.isConnected) show(subject);
  else if (subject) close();
});
