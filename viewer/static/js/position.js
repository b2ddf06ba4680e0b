// The position on a table's page, which the server keeps current.
export const live = document.getElementById("live");
export const tab = document.getElementById("tab");

export const position = () => document.getElementById("position").dataset;

/** Runs now, and after each update of the page. */
export function onEveryPosition(action) {
  action();
  live.addEventListener("drawn", action);
}
