// The embedded replay: arrow keys step, and a step that fails says so.
document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const button = { ArrowLeft: "back", ArrowRight: "on" }[key];
  if (button && target.id !== "move" && !(altKey || metaKey)) document.getElementById(button).click();
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () =>
    document.getElementById("offline").toggleAttribute("hidden", false),
  );
}
document.addEventListener("htmx:afterSwap", () =>
  document.getElementById("offline").toggleAttribute("hidden", true),
);
