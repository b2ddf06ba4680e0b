// A move's answer can be lost though the move arrived. Once the socket has brought it, nothing is wrong.
import { live, position } from "./position.js";
import { serverNow } from "./server-time.js";

const PATIENCE_MS = 1000;
const notice = document.getElementById("notice");
let sent;

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (!requestConfig.formData.has("prompt")) return;
  const deadlines = [...live.querySelectorAll("[data-deadline]")].map((timer) => timer.dataset.deadline);
  sent = { xhr, prompt: requestConfig.formData.get("prompt"), deadline: Math.min(...deadlines) };
  xhr.addEventListener("loadend", check);
});

function check() {
  // After a deadline it may be the clock that has decided, and the player must hear what became of their move.
  if (!sent || sent.prompt === position().prompt || serverNow() >= sent.deadline) return;
  const { xhr } = sent;
  if (xhr.readyState !== XMLHttpRequest.DONE) {
    setTimeout(() => xhr.readyState === XMLHttpRequest.DONE || xhr.abort(), PATIENCE_MS);
    return;
  }
  sent = undefined;
  if (xhr.status && xhr.status < 500) return;
  notice.replaceChildren();
  htmx.trigger(document.body, "moved");
}

live.addEventListener("drawn", check);
