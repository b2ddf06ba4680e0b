// Says in a banner, and in the tab's title, what this person's tables are waiting for.
import { heardTime, serverNow } from "./server-time.js";
import { keep, recall } from "./storage.js";

const RETRY_MS = 5000;
const PATIENCE_MS = 10_000;
const REMEMBERED = 100;
const banner = document.getElementById("calls");
let hidden = recall("hidden-calls") ?? [];
let sent = "";
let prefix = "";
let asking, next, ticking, cue;

/** Other scripts write the title too. A table's own "● Your turn" says enough. */
function entitle() {
  const plain = document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title;
  const first = banner.querySelector(".call");
  prefix = first && !plain.startsWith("●") ? `● ${first.dataset.title} · ` : "";
  if (document.title !== prefix + plain) document.title = prefix + plain;
}

function tick() {
  clearTimeout(ticking);
  const timers = banner.querySelectorAll("[data-until]");
  for (const timer of timers)
    timer.textContent = Math.max(0, Math.ceil((timer.dataset.until - serverNow()) / 1000));
  if (timers.length) ticking = setTimeout(tick, 250);
}

function draw() {
  const drawn = document.createElement("template");
  drawn.innerHTML = sent;
  for (const id of hidden) drawn.content.getElementById(id)?.remove();
  Idiomorph.morph(banner, drawn.content.querySelector(".call") ? drawn.innerHTML : "", {
    morphStyle: "innerHTML",
  });
  document.documentElement.toggleAttribute("data-called", Boolean(banner.querySelector(".call")));
  tick();
  entitle();
}

async function ask() {
  clearTimeout(next);
  asking?.abort();
  const own = new AbortController();
  asking = own;
  next = setTimeout(ask, PATIENCE_MS);
  let again = RETRY_MS;
  try {
    const url = new URL(banner.dataset.url, location);
    if (!document.hidden) url.searchParams.set("in_sight", 1);
    // Without the header it would count as a visit, whose cookie could overwrite a newer one.
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: own.signal });
    const text = await response.text();
    if (response.headers.has("Timeglas-Again")) {
      again = Number(response.headers.get("Timeglas-Again"));
      heardTime(Number(response.headers.get("Timeglas-Now")));
      if (text !== sent) {
        sent = text;
        draw();
      }
    }
  } catch {
    // The server is away, and the banner stays as it is.
  }
  if (asking !== own) return;
  clearTimeout(next);
  next = setTimeout(ask, again);
}

if (banner) {
  const cues = () =>
    [...document.querySelectorAll("[data-banner-cue]")].map((one) => one.dataset.bannerCue).join();
  cue = cues();
  for (const name of ["drawn", "htmx:afterSettle"])
    document.addEventListener(name, () => {
      if (cue !== cues()) ask();
      cue = cues();
    });
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  new MutationObserver(entitle).observe(document.querySelector("title"), { childList: true });
  banner.addEventListener("click", ({ target }) => {
    if (target.closest("[data-unfolds]")) banner.toggleAttribute("data-unfolded", true);
    if (!target.closest("[data-hides]")) return;
    hidden = [...hidden, target.closest(".call").id].slice(-REMEMBERED);
    keep("hidden-calls", hidden);
    draw();
  });
  ask();
}
