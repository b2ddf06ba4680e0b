// When an update removes the control that has the keyboard's focus, focus stays on the board.
import { live } from "./position.js";

let hadFocus = false;

document.addEventListener("drawing", () => {
  hadFocus = live.contains(document.activeElement) && document.activeElement.matches(":focus-visible");
});

live.addEventListener("drawn", () => {
  const focused = document.activeElement;
  const isLost =
    focused === document.body ||
    focused.closest("[hidden]") ||
    (live.contains(focused) && !focused.matches("[tabindex], a, button, input, select, summary, textarea"));
  if (!hadFocus || !isLost) return;
  const candidates = ["[data-focus]", "[data-move], [data-pick], [data-hold], [data-toggle]", "#ask"];
  for (const next of candidates.flatMap((selector) => [...live.querySelectorAll(selector)])) {
    next.focus({ preventScroll: true });
    if (document.activeElement === next) return;
  }
});
