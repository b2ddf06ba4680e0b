// A form marked data-download shows that its file is being made, and says in place why if it cannot be.
import { noticeOf, saveAnswer } from "./files.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-download]")) return;
  event.preventDefault();
  const working = form.querySelector("[data-working]").classList;
  const outcome = form.querySelector("[data-outcome]");
  if (working.contains("htmx-request")) return;

  working.add("htmx-request");
  outcome.replaceChildren();
  const body = new URLSearchParams(new FormData(form));
  let notice, isSaved;
  try {
    const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (answer.ok) isSaved = await saveAnswer(answer);
    else notice = await noticeOf(answer);
  } catch {
    notice = await noticeOf();
  }
  working.remove("htmx-request");
  outcome.textContent = notice?.querySelector("p").textContent ?? (isSaved ? outcome.dataset.saved : "");
  outcome.className = notice ? "notice bad" : isSaved ? "notice good" : "";
  outcome.scrollIntoView({ block: "nearest" });
});

// An upload's bar fills as the file goes, and then just moves while the server works on it.
document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  const bar = target.querySelector("progress[data-upload]");
  if (!bar) return;
  if (detail.loaded < detail.total) bar.value = detail.loaded / detail.total;
  else bar.removeAttribute("value");
});
