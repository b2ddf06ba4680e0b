// Takes a tournament's page, or one of its tables', to its player's next table.
const shown = document.querySelector("#evening, #strip");
let { called } = shown.dataset;

shown.addEventListener("drawn", () => {
  const { title, seat, called: calledNow } = shown.dataset;
  if (title) document.title = title;
  // Only a call that comes while the page is open moves it, so nobody is kept from looking round.
  if (calledNow && called !== undefined && calledNow !== called) location.assign(seat);
  called = calledNow;
});
