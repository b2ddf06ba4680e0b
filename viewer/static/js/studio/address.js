// Gives each position its own address, and makes the back button seek.
import { numberOf, onSeek, place, seek } from "./place.js";

// Safari refuses more than a few changes of address a second.
const PAUSE_MS = 300;
const wanted = () =>
  Object.fromEntries(["at", "line", "seat", "practice"].map((name) => [name, place[name].value]));
let current, timer, owed;

function rewrite() {
  clearTimeout(timer);
  timer = undefined;
  if (owed) history.replaceState(owed.state, "", owed.url);
  owed = null;
}

onSeek(({ by, gesture }) => {
  const continues = gesture !== undefined && gesture === current;
  current = gesture;
  if (by === "history") return;
  const state = wanted();
  const line = state.line && `&line=${state.line}`;
  const practice = state.practice && `&practice=${state.practice}`;
  const url = `?at=${state.at}${line}${state.seat === "all" ? "" : `&seat=${state.seat}`}${practice}`;
  if (continues || by === "server") {
    owed = { state, url };
    timer ??= setTimeout(rewrite, PAUSE_MS);
  } else {
    rewrite();
    history.pushState(state, "", url);
  }
});

for (const done of ["pointerup", "keyup", "change"]) addEventListener(done, rewrite);

history.replaceState(wanted(), "");
addEventListener("popstate", ({ state }) => {
  owed = current = undefined;
  // A jump to a fragment, such as the skip link's, makes an entry without a state.
  if (state?.at) seek({ ...state, number: numberOf(state.at), by: "history" });
  else history.replaceState(wanted(), "");
});
