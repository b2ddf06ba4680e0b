// No double tap does a thing twice, or does a second thing. Pages need do nothing to get this.
//
// A press that sends something, leads away or uncovers something else is followed by a guard under the finger.
// The guard stays until the answer has come, through a dialog that opens and into the next page.
// However it is pressed, a form is not sent again while it waits for its answer, or while the page is leaving.
const GUARD_MS = 500;
const AFTER_ANSWER_MS = 250;
const LEAVING_MS = 10_000;
const CARRIED = "timeglas:tap-guard";
const CONTROLS = "a[href], button, [role=button]";
const ON_THE_BOARD = "[data-move], [data-pick], [data-hold], [data-toggle]";

const guard = Object.assign(document.createElement("div"), { className: "tap-guard" });
const watcher = new MutationObserver(keepOnTop);
const sending = new WeakSet();
let press, awaited, timer;
let guarded = { until: 0 };
let leavingUntil = 0;

/** Nothing outside a modal dialog can be pressed, so the guard goes into it. */
function keepOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (guard.parentNode !== top) top.append(guard);
}

function liftIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    watcher.disconnect();
    guard.remove();
  }, ms);
}

function raise({ x, y, until }) {
  guarded = { x, y, until };
  awaited = undefined;
  Object.assign(guard.style, { left: `${x}px`, top: `${y}px` });
  keepOnTop();
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  liftIn(until - Date.now());
}

document.addEventListener(
  "click",
  (event) => {
    if (event.target === guard) return event.stopImmediatePropagation();
    if (!event.detail) return; // It was pressed by keyboard.
    const own = { x: event.clientX, y: event.clientY, until: Date.now() + GUARD_MS };
    const control = event.target.closest(CONTROLS);
    press = own;
    if (event.target.closest(ON_THE_BOARD)) raise(own);
    // Once the press has done all that it does at once.
    setTimeout(() => {
      if (press === own) press = undefined;
      const isLast = guarded.until < own.until;
      if (control && isLast && !control.contains(document.elementFromPoint(own.x, own.y))) raise(own);
    });
  },
  true,
);

// On the window, so that a link which a script follows in place has been prevented by now.
addEventListener("click", ({ target, defaultPrevented }) => {
  if (press && target.closest("a[href]") && !defaultPrevented) raise(press);
});

// A field keeps the focus.
guard.addEventListener("mousedown", (event) => event.preventDefault());

// A key that is held down presses once.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("input, [hx-post], [hx-post] button"))
    event.preventDefault();
});

// A form that says how its requests wait for each other is left to do so.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb } = event.detail;
  const isRepeat = sending.has(elt) && !elt.hasAttribute("hx-sync");
  if (verb !== "get" && (isRepeat || Date.now() < leavingUntil)) event.preventDefault();
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (elt.matches("[data-quiet]")) return;
  // A button that only steps through a game sends nothing itself, and can be pressed again at once.
  const isPressed = press && (requestConfig.verb !== "get" || elt.matches(CONTROLS));
  if (isPressed) {
    raise(press);
    clearTimeout(timer);
    awaited = xhr;
  }
  sending.add(elt);
  xhr.addEventListener("loadend", () => {
    const leaves = xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");
    sending.delete(elt);
    if (leaves) leavingUntil = Date.now() + LEAVING_MS;
    if (awaited !== xhr) return;
    guarded.until = Math.max(guarded.until, Date.now() + AFTER_ANSWER_MS);
    liftIn(leaves ? LEAVING_MS : guarded.until - Date.now());
  });
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  leavingUntil = 0;
  liftIn(0);
});

try {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED));
  if (carried?.until > Date.now() && carried.until <= Date.now() + GUARD_MS) raise(carried);
  addEventListener("pagehide", () => sessionStorage.setItem(CARRIED, JSON.stringify(guarded)));
} catch {
  // Without storage, the guard ends with its page.
}
