// Reads each new line of the log and the chat, and each new question, to a screen reader: once.
import { live, onEveryPosition } from "./position.js";

const announcer = document.getElementById("announcer");
const heard = new Set();
let question;

function say(text) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > 20) announcer.firstChild.remove();
}

/** The lines that have come since the newest one already heard, oldest first. */
function news(newestFirst) {
  const known = newestFirst.findIndex((line) => heard.has(line.dataset.announce));
  for (const line of newestFirst) heard.add(line.dataset.announce);
  return newestFirst.slice(0, known < 0 ? undefined : known).reverse();
}

function announce() {
  const within = (id) => [...document.querySelectorAll(`#${id} [data-announce]`)];
  const lines = [
    ...news(within("log-lines")),
    ...news(within("chat-lines").reverse()),
    ...news(within("suggestion")),
  ];
  const asked = document.getElementById("ask").textContent.trim();
  if (question !== undefined) {
    for (const line of lines) say(line.textContent.trim());
    if (asked !== question) say(asked);
  }
  question = asked;
}

onEveryPosition(announce);
live.addEventListener("held", announce);
