// Tells that the table is waiting for this seat: in the tab's title and icon, and by sound.
import { live, onEveryPosition, position } from "./position.js";
import { sound } from "./sound.js";

const icon = document.querySelector('link[rel="icon"]');
const plainIcon = icon.getAttribute("href");
let wasMyTurn;

onEveryPosition(() => {
  const isMyTurn = "myTurn" in position();
  document.title = position().title;
  if (isMyTurn !== Boolean(wasMyTurn)) icon.href = isMyTurn ? live.dataset.turnIcon : plainIcon;
  if (isMyTurn && wasMyTurn === false) sound("turn", true);
  wasMyTurn = isMyTurn;
});
