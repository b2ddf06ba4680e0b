// What the table page does about who holds its seat.
import "./player-cards.js";
import { onEveryPosition, position } from "./position.js";

let hadSeat = false;
let wasOpen;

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
});
