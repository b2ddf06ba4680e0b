// A menu closes on Escape, on a press outside it, and when one of its items is chosen.
function close(isDone) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!isDone(menu)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  close((menu) => !menu.contains(target) || target.closest(".menu-panel :is(a, button)"));
});
document.addEventListener("keydown", ({ key }) => close(() => key === "Escape"));
