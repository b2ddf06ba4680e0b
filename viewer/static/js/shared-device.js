// A device with several seats can change hands whenever its page is out of sight. The server covers it each time
// that a page is opened, unless the page before has just said that it stays in the same hands.
import { reload } from "./live.js";

const { table, holder, seats } = document.getElementById("shared-device").dataset;
const isPassedRound = holder !== undefined;
const SAME_HANDS_SECONDS = 5;
const LEAVING_MS = 5000;
let leftAt = 0;

function sameHandsFor(seconds) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `timeglas-same-hands=${table}; max-age=${seconds}; path=/tables/${table}; samesite=strict`;
}

const isLeaving = () => Date.now() < leftAt + LEAVING_MS;

function hide() {
  document.body.hidden = true;
}

sameHandsFor(0);

// On the window, so that a link which a script follows in place has been prevented by now.
addEventListener("click", ({ target, defaultPrevented }) => {
  const link = target.closest("a[href]:not([download], #calls *)");
  if (!link?.pathname?.startsWith(`/tables/${table}`) || defaultPrevented) return;
  const staysOnThePage = link.hash && link.pathname + link.search === location.pathname + location.search;
  if (!staysOnThePage) sameHandsFor(SAME_HANDS_SECONDS);
});

// The next page covers the device, and this one must not cut it short by reloading on that news.
addEventListener("beforeunload", () => {
  leftAt = Date.now();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
  if (elt.id !== "feed" && (xhr.getResponseHeader("HX-Refresh") || xhr.getResponseHeader("HX-Redirect")))
    sameHandsFor(SAME_HANDS_SECONDS);
});

// A page that is out of sight waits, or it would follow the device into the next player's hands.
document.addEventListener("reloading", (event) => {
  const waits = document.hidden || document.body.hidden || isLeaving();
  hide();
  if (!waits) return sameHandsFor(SAME_HANDS_SECONDS);
  event.preventDefault();
  document.addEventListener("visibilitychange", () => document.hidden || location.reload());
});

document.getElementById("device-seats")?.addEventListener("drawn", ({ target }) => {
  if (target.dataset.seats !== seats) reload();
});

// Back may bring a page out of the browser's memory as it was.
addEventListener("pagehide", hide);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (isPassedRound) {
  if (document.hidden) hide();
  document.addEventListener("visibilitychange", () => (document.hidden ? hide() : location.reload()));
  document.addEventListener(
    "htmx:confirm",
    (event) => (document.body.hidden || isLeaving()) && event.preventDefault(),
  );
  // The browser would put back what was typed when the page is reloaded.
  document.addEventListener("input", ({ target }) => target.setAttribute("autocomplete", "off"));
}
