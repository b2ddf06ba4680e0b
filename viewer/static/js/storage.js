// localStorage, for browsers that allow it. Nothing here is needed in order to play.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`timeglas:${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`timeglas:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
