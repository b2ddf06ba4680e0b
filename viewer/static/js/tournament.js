// Keeps a tournament's page current, and takes it to its player's next table.
import { keepLive } from "./keep-live.js";
import { live } from "./position.js";

const shown = () => document.getElementById("evening").dataset;
let { called } = shown();

keepLive(
  () => live.dataset.socket,
  ({ elt }) => elt === live,
);

live.addEventListener("drawn", () => {
  document.title = shown().title;
  // Only a call that comes while the page is open moves it, so nobody is kept from looking round.
  if (shown().called && shown().called !== called) location.assign(shown().seat);
  called = shown().called;
});
