// The banner of what waits for this person: its timers, the calls that they have hidden, and the tab's title.
import { serverNow } from "./server-time.js";
import { keep, recall } from "./storage.js";

const REMEMBERED = 100;
const banner = document.getElementById("calls");
let hidden = recall("hidden-calls") ?? [];
let isUnfolded = false;
let prefix = "";
let ticking;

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

function tidy() {
  for (const id of hidden) document.getElementById(id)?.remove();
  const isCalled = Boolean(banner.querySelector(".call"));
  if (!isCalled) banner.replaceChildren();
  banner.toggleAttribute("data-unfolded", isUnfolded);
  document.documentElement.toggleAttribute("data-called", isCalled);
  tick();
  entitle();
}

if (banner) {
  banner.addEventListener("drawn", tidy);
  new MutationObserver(entitle).observe(document.querySelector("title"), { childList: true });
  banner.addEventListener("click", ({ target }) => {
    isUnfolded ||= Boolean(target.closest("[data-unfolds]"));
    if (target.closest("[data-hides]")) {
      hidden = [...hidden, target.closest(".call").id].slice(-REMEMBERED);
      keep("hidden-calls", hidden);
    }
    tidy();
  });
}
