// A ruling ends the hearing under its reader's hands: show it, and keep what they were writing.
const hearing = document.getElementById("hearing");
const part = (id) => document.getElementById(id);
let wasRuled = Boolean(part("ruling"));
let draft = "";

hearing.addEventListener("htmx:beforeSwap", () => {
  draft = part("statement")?.value.trim() ?? draft;
});

hearing.addEventListener("htmx:afterSettle", () => {
  if (!part("ruling")) return;
  // The answer to a statement can come after the ruling, and then it is no draft.
  const wasSent = [...hearing.querySelectorAll(".statements .said")].some(
    (said) => said.textContent === draft,
  );
  part("unsent").hidden = !draft || wasSent;
  part("unsent-words").value = draft;
  if (wasRuled) return;
  wasRuled = true;
  part("ruling").focus({ preventScroll: true });
  part("ruling").scrollIntoView();
});
