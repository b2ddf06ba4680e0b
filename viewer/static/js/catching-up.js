// Knows whether the table's page shows what its player has picked and played, and asks when the socket is slow.
import { isConnected, refresh, tellFields } from "./live.js";
import { live, onEveryPosition, position, tab } from "./position.js";
import { heardTime } from "./server-time.js";

const PATIENCE_MS = 1000;
const mover = document.getElementById("mover");
const { picks, whole_chat } = tab.elements;
let awaited = 0;
let awaitedWhenAsking, impatience;

const awaitsMove = () => Number(position().pulse) < awaited;
export const isMoving = () => mover.classList.contains("htmx-request") || awaitsMove();
export const isBehind = () => position().picks !== picks.value || awaitsMove();

/** For when the picks have changed, or a move has been made. */
export function catchUp() {
  // The server drops the picks when its seat moves, so the same ones are news.
  tellFields(Boolean(picks.value));
  live.setAttribute("aria-busy", isBehind());
  clearTimeout(impatience);
  if (isBehind()) impatience = setTimeout(() => isBehind() && refresh(), isConnected() ? PATIENCE_MS : 0);
}

heardTime(Number(live.dataset.now));

onEveryPosition(() => {
  const { url } = position();
  if (url !== location.pathname + location.search)
    history.replaceState(history.state, "", url + location.hash);
  live.setAttribute("aria-busy", isBehind());
  if (isBehind() && !isMoving()) catchUp();
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.id === "feed") awaitedWhenAsking = awaited;
});

document.addEventListener(
  "htmx:beforeOnLoad",
  ({ target, detail: { xhr } }) => {
    // After a restore from a backup the version may be lower, and rightly so.
    if (target.id === "feed" && awaited === awaitedWhenAsking) awaited = 0;
    else awaited = Number(xhr.getResponseHeader("Timeglas-Pulse") ?? awaited);
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-whole-chat]")) return;
  whole_chat.checked = true;
  tellFields();
});
