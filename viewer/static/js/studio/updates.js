// When the table changes, fetches the room, and then the position again for its notes and cards.
import { follow } from "../socket.js";
import { drawAfresh, easel, onUpdate, place, refresh, room } from "./place.js";

const offline = document.getElementById("offline");
const company = () => document.getElementById("company").dataset;
const failed = new Set();
let wasLost = false;

for (const element of [easel, room]) {
  element.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target !== element) return;
    // The seat was given a new link, or the table is gone: the whole page knows what to say.
    if ([403, 404].includes(detail.xhr.status)) location.reload();
    if (detail.xhr.status === 200) failed.delete(element);
    else failed.add(element);
    offline.hidden = !failed.size;
  });
}

onUpdate(room, () => {
  place.version.value = company().version;
  drawAfresh();
});

follow(() => room.dataset.socket, {
  onPulse(pulse) {
    if (pulse !== Number(company().pulse) || !offline.hidden) refresh();
    room.dispatchEvent(new Event("heartbeat"));
  },
  onState(isConnected) {
    document.body.dataset.connected = isConnected;
    if (isConnected && wasLost) refresh();
    wasLost = !isConnected;
  },
  poll() {
    if (!room.classList.contains("htmx-request")) refresh();
    room.dispatchEvent(new Event("heartbeat"));
  },
});

// A private note wakes no socket, so one from another tab or device shows on coming back.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
