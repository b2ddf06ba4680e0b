// Shows a new chat line for a moment while the chat is out of sight, as it is on a phone.
import { live, onEveryPosition } from "./position.js";

const SHOWN_MS = 8000;
const bubble = document.getElementById("overheard");
const chat = () => document.getElementById("chat-lines");
const lines = () => [...chat().querySelectorAll("[data-announce]")];
const seen = new Set(lines().map((line) => line.dataset.announce));
let shown;
let timer;

function hide() {
  bubble.hidden = true;
}

onEveryPosition(() => {
  const all = lines();
  const newest = all.at(-1);
  if (!all.some((line) => line.dataset.announce === shown)) hide();
  if (newest && !seen.has(newest.dataset.announce) && chat().getBoundingClientRect().bottom > innerHeight) {
    shown = newest.dataset.announce;
    bubble.replaceChildren(
      Object.assign(document.createElement("span"), { textContent: newest.textContent }),
    );
    bubble.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(hide, SHOWN_MS);
  }
  for (const line of all) seen.add(line.dataset.announce);
});

live.addEventListener("click", ({ target }) => {
  hide();
  if (target.closest("[data-to-log]")) document.querySelector(".side").scrollIntoView({ block: "nearest" });
});

bubble.addEventListener("click", () => {
  hide();
  chat().scrollIntoView({ block: "center" });
});
