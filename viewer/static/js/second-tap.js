// A move can slide another control under the finger. For a moment, nothing there can be pressed.
const GUARD_MS = 400;

export function guardAgainstSecondTap({ clientX, clientY, detail }) {
  if (!detail) return; // It was pressed by keyboard.
  const guard = Object.assign(document.createElement("div"), { className: "tap-guard" });
  Object.assign(guard.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(guard);
  setTimeout(() => guard.remove(), GUARD_MS);
}
