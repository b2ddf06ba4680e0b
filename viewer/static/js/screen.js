// A game in play fills what is left of the screen under the masthead and any banners: see in_play/1-screen.css.
import { live } from "./position.js";

const screen = document.getElementById("screen");
const asides = document.getElementById("asides");
const notice = document.getElementById("notice");

const measure = () =>
  screen.parentElement.style.setProperty("--above", `${screen.getBoundingClientRect().top + scrollY}px`);
measure();
// A frame later, since a scrollbar that comes or goes would resize them again, which is an error in an observer.
const watcher = new ResizeObserver(() => requestAnimationFrame(measure));
for (const part of document.querySelectorAll("body > :not(main), main > :not(.screen, .side)"))
  watcher.observe(part);

// A refusal is said where the hint is, which may have been scrolled away from. Trying again clears it.
asides.prepend(notice);
new MutationObserver(() => notice.firstElementChild?.scrollIntoView({ block: "nearest" })).observe(notice, {
  childList: true,
});
live.addEventListener("click", () => notice.replaceChildren());
