// Opens a dialog that the server has sent, and closes it when its form has been answered.
const holder = document.getElementById("dialog");

holder.addEventListener("htmx:afterSwap", () => {
  const dialog = holder.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
});

holder.addEventListener("htmx:beforeOnLoad", ({ target }) => {
  if (target.matches("[data-closes]")) target.closest("dialog").close();
});

// The word that no answer came lies behind the dialog. One with typed text stays, to be sent again.
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  holder.addEventListener(failure, ({ target }) => {
    const hasText = target.querySelector("textarea, input:not([type])");
    if (target.matches("[data-closes]") && !hasText) target.closest("dialog").close();
  });
}
