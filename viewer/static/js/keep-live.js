// Keeps a page's regions current: by its socket, and by asking whenever there is none.
import { edition } from "./edition.js";
import { live, refresh } from "./position.js";
import { askForRegions, stamp, swapIn } from "./regions.js";
import { heardTime } from "./server-time.js";
import { follow } from "./socket.js";

const offline = document.getElementById("offline");

/** `address` gives the socket's, and `asks` says which requests are answered with regions. */
export function keepLive(address, asks, onState = () => {}) {
  let connected = false;
  let socketCookies;

  const socket = follow(address, {
    onPulse(_pulse, greeting) {
      if (!greeting.edition) return;
      socketCookies = greeting.cookies;
      if (greeting.edition !== edition) location.reload();
    },
    onUpdate(text) {
      const [, before, after, swaps] = /^(\d+) (\d+) (.*)$/s.exec(text);
      if (Number(after) === stamp()) return;
      if (before === "0" || Number(before) === stamp()) swapIn(live, swaps);
      if (Number(after) !== stamp()) refresh();
    },
    onState(isConnected) {
      connected = isConnected;
      document.body.dataset.connected = connected;
      if (connected) offline.hidden = true;
      onState(connected);
    },
    poll: () => live.classList.contains("htmx-request") || refresh(),
  });

  askForRegions(live, asks, refresh);

  document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    // A refusal may mean that this page is behind.
    if (xhr.status === 409) refresh();
    if (target !== live) return;
    // It is deleted, or the right to this page is gone, and the page for that says so.
    if ([401, 403, 404].includes(xhr.status)) location.reload();
    offline.hidden = xhr.status === 200 || (connected && !xhr.status);
    if (xhr.status !== 200) return;
    heardTime(Number(xhr.getResponseHeader("Timeglas-Now")));
    if (connected && xhr.getResponseHeader("Timeglas-Cookies") !== socketCookies) socket.reopen();
  });

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  return socket;
}
