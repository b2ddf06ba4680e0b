// The embedded replay. The slider holds the move that is wanted, so that presses count while one is on its way.
import { ask, unpack } from "./quiz.js";

const [slider, stop, offline] = ["move", "stop", "offline"].map((id) => document.getElementById(id));
const noted = JSON.parse(slider.dataset.noted);
const question = () => stop.querySelector("[data-quiz]");
const GOALS = {
  back: () => slider.valueAsNumber - 1,
  on: () => slider.valueAsNumber + 1,
  "next-note": () => noted.find((move) => move > slider.valueAsNumber),
};
const canGo = (goal) => goal >= 0 && goal <= Number(slider.max);
let isAnswering = false;
let endQuestion;

function enableButtons() {
  for (const [id, goal] of Object.entries(GOALS)) {
    document
      .getElementById(id)
      ?.setAttribute("aria-disabled", !(canGo(goal()) || (id === "on" && question())));
  }
}

slider.form.addEventListener("click", (event) => {
  const { id } = event.target;
  if (!(id in GOALS)) return;
  event.preventDefault();
  const isAsked = question()?.dataset.number === slider.value && !isAnswering;
  isAnswering = id === "on" && isAsked;
  if (isAnswering) document.getElementById("answer").click();
  else if (canGo(GOALS[id]())) {
    slider.value = GOALS[id]();
    htmx.trigger(slider, "change");
  }
});

document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const button = { ArrowLeft: "back", ArrowRight: "on" }[key];
  if (button && target !== slider && !(altKey || metaKey)) document.getElementById(button).click();
});

async function settle() {
  const asked = question();
  const packed = asked?.dataset.quiz;
  isAnswering = false;
  enableButtons();
  const quiz = packed && (await unpack(packed));
  if (quiz && packed === question()?.dataset.quiz) endQuestion ??= ask(asked, quiz);
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    offline.hidden = false;
    isAnswering = false;
  });
}
// htmx also sends the button that was last pressed. Their values are for a browser without scripts.
document.addEventListener("htmx:configRequest", ({ detail: { formData, triggeringEvent } }) => {
  formData.delete("to");
  if (triggeringEvent?.type !== "submit") formData.delete("answer");
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  endQuestion?.();
  endQuestion = undefined;
});
document.addEventListener("htmx:afterSwap", () => {
  offline.hidden = true;
  settle();
});
settle();
