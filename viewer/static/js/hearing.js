// What is written on a dispute's page outlasts a reload, and a ruling that ends the hearing is shown.
import { keep, recall } from "./tab-memory.js";

const page = document.querySelector("[data-writing]");
const part = (id) => document.getElementById(id);
const fields = () => page.querySelectorAll("textarea[data-draft]");
const drafts = recall(page.dataset.writing) ?? {};
let wasRuled = Boolean(part("ruling"));

/** Words can have arrived though their answer did not, and then they are no draft. */
function unsent(id) {
  const words = drafts[id] ?? "";
  const said = [...page.querySelectorAll(".said")].map((one) => one.textContent.replaceAll("\r", ""));
  return said.includes(words.trim()) ? "" : words;
}

function remember() {
  for (const field of fields()) drafts[field.id] = field.value;
  keep(page.dataset.writing, drafts);
}

function showRuling() {
  if (!part("ruling")) return;
  part("unsent-words").value = [unsent("statement"), unsent("ruling-reason")].join("\n\n").trim();
  part("unsent").hidden = !part("unsent-words").value;
  if (wasRuled) return;
  wasRuled = true;
  part("ruling").focus({ preventScroll: true });
  part("ruling").scrollIntoView();
}

for (const field of fields()) field.value ||= unsent(field.id);
showRuling();
page.addEventListener("input", remember);
// On the window, so that a form that was accepted has been emptied first.
addEventListener("htmx:afterRequest", remember);
page.addEventListener("drawn", showRuling);
