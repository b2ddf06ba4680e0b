// Fields that the browser fills in by itself.
import { keep, recall } from "./storage.js";

function freshNonce() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const filled = new WeakSet();

function fill(selector, value) {
  for (const field of document.querySelectorAll(selector)) {
    if (!filled.has(field) && !field.value) field.value = value(field) ?? "";
    filled.add(field);
  }
}

function fillAll() {
  // A nonce is made only on a page that shows the commitment, so the server cannot have known it.
  fill("[data-nonce]", freshNonce);
  fill("[data-remember]", (field) => recall(field.dataset.remember));
}

fillAll();
document.addEventListener("htmx:afterSettle", fillAll);
document.addEventListener("change", ({ target }) => {
  if (target.dataset.remember) keep(target.dataset.remember, target.value);
});
