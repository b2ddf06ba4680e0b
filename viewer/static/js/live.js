// Keeps the table page current.
import { live, onEveryPosition, position, refresh, tab } from "./position.js";
import { heardTime } from "./server-time.js";
import { follow } from "./socket.js";

const offline = document.getElementById("offline");
let shown = 0;
let connected = true;

onEveryPosition(() => {
  shown = Number(position().pulse);
  heardTime(Number(position().now));
});

// Answers can overtake each other; an older board must not replace a newer one.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const pulse = detail.xhr.getResponseHeader("Timeglas-Pulse");
  if (pulse !== null && Number(pulse) < shown) detail.shouldSwap = false;
});

live.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  // The operator has deleted the table, and the page for that says so.
  if (target === live && detail.xhr.status === 404) location.reload();
  if (target === live) offline.hidden = connected && detail.xhr.status === 200;
});

follow(live.dataset.socket, {
  onPulse(pulse) {
    if (pulse !== shown || !offline.hidden) refresh();
  },
  onState(isConnected) {
    connected = isConnected;
    document.body.dataset.connected = connected;
    // After a restore from a backup the pulse may be lower, and rightly so.
    if (connected) shown = 0;
    else offline.hidden = false;
    refresh();
  },
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());

// A refused move may mean that this page is behind.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 409) refresh();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-show-everything]")) return;
  tab.elements.everything.value = "1";
  refresh();
});
