// Keeps every page's live parts current: by its one socket, and by polling whenever there is none.
// The server's half is viewer/live. Fields marked data-live-field say what the parts are to show.
import { edition } from "./edition.js";
import { has, parts, stampOf, swapIn } from "./regions.js";
import { heardTime } from "./server-time.js";
import { follow } from "./socket.js";

const BETWEEN = "<!--then-->";
const feed = document.getElementById("feed");
const offline = document.getElementById("offline");
let socket, socketCookies, told, isReloading;
let connected = false;

export const isConnected = () => connected;

/** Asks for all that has changed. A server's answer can do the same, with the trigger "changed". */
export const refresh = () => htmx.trigger(document.body, "changed");

/** For a page that no update can mend. One with only the banner stays, and keeps what is typed in it. */
export function reload() {
  if (isReloading || parts().every((part) => part === "calls")) return;
  isReloading = true;
  if (document.dispatchEvent(new Event("reloading", { cancelable: true }))) location.reload();
}

function fields() {
  const given = [...document.querySelectorAll("[data-live-field]")]
    .filter((field) => field.type !== "checkbox" || field.checked)
    .map(({ name, value }) => [name, value]);
  return new URLSearchParams(document.hidden ? given : [...given, ["in_sight", 1]]);
}

/** For when a field has changed. `again` tells the socket even what it was told last. */
export function tellFields(again = false) {
  const text = `${fields()}`;
  if (connected && (again || text !== told)) socket.send(text);
  else if (socket && text !== told) refresh();
  told = text;
}

function take(update) {
  const [, part, before, after, swaps] = /^(\S+) (\d+) (\d+) (.*)$/s.exec(update);
  if (isReloading || !parts().includes(part) || Number(after) === stampOf(part)) return;
  if (Number(before) === stampOf(part)) swapIn(part, swaps);
  if (Number(after) !== stampOf(part)) refresh();
}

function takeAnswer(xhr) {
  // It is deleted, or the right to this page is gone, and the page for that says so.
  if ([401, 403, 404].includes(xhr.status) || xhr.getResponseHeader("HX-Refresh")) reload();
  if (xhr.status !== 200) return;
  heardTime(Number(xhr.getResponseHeader("Timeglas-Now")));
  for (const update of xhr.responseText.split(BETWEEN)) take(update);
  if (connected && xhr.getResponseHeader("Timeglas-Cookies") !== socketCookies) socket.reopen();
  document.dispatchEvent(new Event("polled"));
}

function start() {
  feed.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["Timeglas-Has"] = has();
    for (const [name, value] of fields()) detail.formData.set(name, value);
    if (!connected) detail.formData.set("polls", 1);
  });
  feed.addEventListener("htmx:beforeOnLoad", (event) => {
    event.preventDefault();
    takeAnswer(event.detail.xhr);
  });
  document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    // A refusal may mean that this page is behind.
    if (xhr.status === 409) refresh();
    if (target === feed && offline) offline.hidden = xhr.status === 200 || (connected && !xhr.status);
  });
  document.addEventListener("visibilitychange", () => {
    tellFields();
    // Not all is announced: a private note from another tab, say, or a new cookie.
    if (!document.hidden) refresh();
  });

  socket = follow(feed.dataset.socket, {
    onHeartbeat(message) {
      socketCookies = message.cookies ?? socketCookies;
      if (message.edition && message.edition !== edition) reload();
      if (offline?.hidden === false) refresh();
      document.dispatchEvent(new Event("heartbeat"));
    },
    onUpdate: take,
    onState(state) {
      connected = state;
      document.body.dataset.connected = connected;
      if (!connected) return;
      if (offline) offline.hidden = true;
      told = `${fields()}`;
      socket.send(`${told}&${new URLSearchParams({ has: has() })}`);
    },
    poll() {
      if (!feed.classList.contains("htmx-request")) refresh();
      document.dispatchEvent(new Event("heartbeat"));
    },
  });
}

// By then every script is listening, and htmx has taken charge of the feed.
if (feed) document.addEventListener("DOMContentLoaded", start);
