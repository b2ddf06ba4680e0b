// Keeps the table page current, with what its player has picked, and asks when the socket is slow.
import { keepLive } from "./keep-live.js";
import { live, onEveryPosition, position, refresh, tab } from "./position.js";
import { heardTime } from "./server-time.js";

const PATIENCE_MS = 1000;
const mover = document.getElementById("mover");
const { picks, whole_chat, log_from } = tab.elements;
let connected = false;
let awaited = 0;
let impatience;

const awaitsMove = () => Number(position().pulse) < awaited;
export const isMoving = () => mover.classList.contains("htmx-request") || awaitsMove();
export const isBehind = () => position().picks !== picks.value || awaitsMove();

const socket = keepLive(
  () => `${live.dataset.socket}&${new URLSearchParams(new FormData(tab))}`,
  ({ formData }) => formData.has("picks"),
  (isConnected) => {
    connected = isConnected;
    if (connected) tellSocket();
  },
);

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

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-whole-chat]")) return;
  whole_chat.checked = true;
  if (connected) tellSocket();
  else refresh();
});
