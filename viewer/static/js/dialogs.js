// Opens a dialog that the server has sent, and closes it when its form has been answered.
const holder = document.getElementById("dialog");

holder.addEventListener("htmx:afterSwap", () => {
  const dialog = holder.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
});

holder.addEventListener("htmx:beforeOnLoad", ({ target }) => {
  if (target.matches("[data-closes]")) target.closest("dialog").close();
});
