// The part of a page that the server keeps current.
export const live = document.getElementById("live");
export const tab = document.getElementById("tab");

export const position = () => document.getElementById("position").dataset;
export const refresh = () => htmx.trigger(document.body, "changed");

/** Runs now, and after each update of the page. */
export function onEveryPosition(action) {
  action();
  live.addEventListener("drawn", action);
}
