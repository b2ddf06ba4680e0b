// The embedded replay. The slider holds the move that is wanted, so that presses count while one is on its way.
import { ask, unpack } from "./quiz.js";
import { stepThrough } from "./stepping.js";

const [slider, stop, offline] = ["move", "stop", "offline"].map((id) => document.getElementById(id));
const { language, theme } = slider.form.elements;
const position = () => document.getElementById("position");
const GOALS = {
  back: () => slider.valueAsNumber - 1,
  on: () => slider.valueAsNumber + 1,
  "next-note": () => JSON.parse(position().dataset.noted).find((move) => move > slider.valueAsNumber),
};
const canGo = (goal) => goal >= 0 && goal <= Number(slider.max);
const queryAt = (move) => canGo(move) && { move, language: language.value, theme: theme.value };
let isAnswered = new URLSearchParams(location.search).has("answer");
let endQuestion;

const isAsked = () => !isAnswered && position().matches(`[data-quiz][data-number="${slider.value}"]`);
const { draw } = stepThrough(stop, {
  field: "move",
  number: () => slider.valueAsNumber,
  wanted: () => ({ ...queryAt(slider.valueAsNumber), answer: isAnswered ? "on" : "" }),
  queryAt,
});

function enableButtons() {
  for (const [id, goal] of Object.entries(GOALS))
    document
      .getElementById(id)
      ?.setAttribute("aria-disabled", !(canGo(goal()) || (id === "on" && isAsked())));
}

function seek(move, answered = false) {
  slider.value = move;
  isAnswered = answered;
  enableButtons();
  draw();
}

slider.addEventListener("input", () => seek(slider.value));

// The buttons send the form only in a browser without scripts.
slider.form.addEventListener("submit", (event) => event.preventDefault());
slider.form.addEventListener("click", ({ target: { id } }) => {
  if (id === "answer" || (id === "on" && isAsked())) seek(position().dataset.number, true);
  else if (id in GOALS && canGo(GOALS[id]())) seek(GOALS[id]());
});

document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const button = { ArrowLeft: "back", ArrowRight: "on" }[key];
  if (button && target !== slider && !(altKey || metaKey)) document.getElementById(button).click();
});

async function settle() {
  const packed = position().dataset.quiz;
  offline.hidden = true;
  enableButtons();
  const quiz = packed && (await unpack(packed));
  if (quiz && packed === position().dataset.quiz) endQuestion ??= ask(position(), quiz);
}

stop.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  offline.hidden = xhr.status === 200;
  // The question is still on the screen, so the next press asks for its answer again.
  if (xhr.status !== 200 && position().dataset.quiz) isAnswered = false;
});
stop.addEventListener("drawing", () => {
  endQuestion?.();
  endQuestion = undefined;
});
stop.addEventListener("drawn", settle);
settle();
