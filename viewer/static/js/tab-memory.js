// What this tab remembers of this page across a reload. Other tabs may be other players, so they share none of it.
// On a device that is passed round each player has their own, and nothing is kept while nobody has said who they are.
const holder = document.getElementById("shared-device")?.dataset.holder;
const key = (name) => `timeglas:${location.pathname}:${name}${holder === undefined ? "" : `:${holder}`}`;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  if (holder === "") return;
  try {
    sessionStorage.setItem(key(name), JSON.stringify(value));
  } catch {
    // Without storage, it lasts as long as the page.
  }
}
