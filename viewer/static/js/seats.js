// What the table page does about who holds its seat, and about those who stay away.
import "./player-cards.js";
import { onEveryPosition, position, refresh } from "./position.js";

const QUIET_MS = 20_000;
let hadSeat = false;
let wasOpen, quiet;

onEveryPosition(() => {
  const hasLostSeat = hadSeat && !("seated" in position());
  if (hasLostSeat && wasOpen && !document.getElementById("shared-device")) location.replace("#seat-freed");
  else if (hasLostSeat && position().status !== "open" && !document.body.hidden) {
    // The whole page, so that no region, dialog, draft or announcement of that player's is left in it.
    document.body.hidden = true;
    location.replace(location.pathname);
  }
  hadSeat = "seated" in position();
  wasOpen = position().status === "open";

  // Someone who is away changes nothing, so the server has no news to send when their five minutes are up.
  clearInterval(quiet);
  if ("waits" in position()) quiet = setInterval(() => document.hidden || refresh(), QUIET_MS);
});
