// A form marked data-download shows that its file is being made, and says in place why if it cannot be.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-download]")) return;
  event.preventDefault();
  const working = form.querySelector("[data-working]").classList;
  const outcome = form.querySelector("[data-outcome]");
  if (working.contains("htmx-request")) return;

  working.add("htmx-request");
  outcome.replaceChildren();
  let notice = document.getElementById("unreachable").content;
  try {
    const body = new URLSearchParams(new FormData(form));
    const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (answer.ok) {
      save(await answer.blob(), answer.headers.get("Content-Disposition").split("filename=")[1]);
      notice = null;
    } else if (answer.headers.get("HX-Retarget") === "#notice") {
      notice = new DOMParser().parseFromString(await answer.text(), "text/html");
    }
  } catch {
    // The server did not answer, which the notice says already.
  }
  working.remove("htmx-request");
  outcome.textContent = notice ? notice.querySelector("p").textContent : outcome.dataset.saved;
  outcome.className = notice ? "notice bad" : "notice good";
  outcome.scrollIntoView({ block: "nearest" });
});

function save(file, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// An upload's bar fills as the file goes, and then just moves while the server works on it.
document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  const bar = target.querySelector("progress[data-upload]");
  if (!bar) return;
  if (detail.loaded < detail.total) bar.value = detail.loaded / detail.total;
  else bar.removeAttribute("value");
});
