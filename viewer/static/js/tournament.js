// Takes a tournament's page, or one of its tables', to its player's next table, and marks their standings.
const shown = document.querySelector("#evening, #strip");
let { called } = shown.dataset;

function markOwnRows() {
  for (const player of shown.dataset.own?.split(" ") ?? [])
    document.getElementById(`standing-${player}`)?.classList.add("own");
}

markOwnRows();
shown.addEventListener("drawn", () => {
  markOwnRows();
  const { title, seat, called: calledNow } = shown.dataset;
  if (title) document.title = title;
  // Only a call that comes while the page is open moves it, so nobody is kept from looking round.
  if (calledNow && called !== undefined && calledNow !== called) location.assign(seat);
  called = calledNow;
});
