// Keeps the table page current: by its socket, and by asking whenever that fails or is slow.
import { edition } from "./edition.js";
import { live, onEveryPosition, position, refresh, tab } from "./position.js";
import { askForRegions, stamp, swapIn } from "./regions.js";
import { heardTime } from "./server-time.js";
import { follow } from "./socket.js";

const PATIENCE_MS = 1000;
const offline = document.getElementById("offline");
const mover = document.getElementById("mover");
const { picks, whole_chat, log_from } = tab.elements;
let connected = false;
let socketCookies;
let awaited = 0;
let impatience;

const awaitsMove = () => Number(position().pulse) < awaited;
export const isMoving = () => mover.classList.contains("htmx-request") || awaitsMove();
export const isBehind = () => position().picks !== picks.value || awaitsMove();

const socket = follow(() => `${live.dataset.socket}&${new URLSearchParams(new FormData(tab))}`, {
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
    if (connected) tellSocket();
  },
  poll: () => live.classList.contains("htmx-request") || refresh(),
});

function tellSocket() {
  socket.tell({ picks: picks.value, whole_chat: whole_chat.checked, log_from: Number(log_from.value) });
}

/** For when the picks have changed, or a move has been made. */
export function catchUp() {
  tellSocket();
  live.setAttribute("aria-busy", isBehind());
  clearTimeout(impatience);
  if (isBehind()) impatience = setTimeout(() => isBehind() && refresh(), connected ? PATIENCE_MS : 0);
}

heardTime(Number(live.dataset.now));
askForRegions(live, ({ formData }) => formData.has("picks"), refresh);

onEveryPosition(() => {
  const { url } = position();
  if (url !== location.pathname + location.search)
    history.replaceState(history.state, "", url + location.hash);
  live.setAttribute("aria-busy", isBehind());
  if (isBehind() && !isMoving()) catchUp();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (connected && detail.formData.has("picks")) detail.headers["Timeglas-Pushed"] = "1";
});

document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
  // After a restore from a backup the version may be lower, and rightly so.
  if (target === live) awaited = 0;
  else awaited = Number(xhr.getResponseHeader("Timeglas-Pulse") ?? awaited);
});

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
  // A refused move may mean that this page is behind.
  if (xhr.status === 409) refresh();
  if (target !== live) return;
  // The table is deleted, or the server now asks for a passphrase, and the page for that says so.
  if ([401, 403, 404].includes(xhr.status)) location.reload();
  offline.hidden = xhr.status === 200 || (connected && !xhr.status);
  if (xhr.status !== 200) return;
  heardTime(Number(xhr.getResponseHeader("Timeglas-Now")));
  if (connected && xhr.getResponseHeader("Timeglas-Cookies") !== socketCookies) socket.reopen();
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-whole-chat]")) return;
  whole_chat.checked = true;
  if (connected) tellSocket();
  else refresh();
});
