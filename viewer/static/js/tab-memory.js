// What this tab remembers of this page across a reload. Other tabs may be other players, so they share none of it.
const key = (name) => `timeglas:${location.pathname}:${name}`;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    sessionStorage.setItem(key(name), JSON.stringify(value));
  } catch {
    // Without storage, it lasts as long as the page.
  }
}
