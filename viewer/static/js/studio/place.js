// The position that is wanted. Everything seeks through here, and the board catches up as fast as it can.
export const form = document.getElementById("place");
export const easel = document.getElementById("easel");
export const room = document.getElementById("room");
export const place = form.elements;

export const moves = () => [...document.querySelectorAll("#moves [data-at]")];
export const draw = () => htmx.trigger(easel, "draw");
export const refresh = () => htmx.trigger(document.body, "changed");

/** The number of the move whose step holds that event. */
export function numberOf(at = place.at.value) {
  const all = moves();
  const number = all.findIndex((move) => Number(move.dataset.at) >= Number(at));
  return number < 0 ? all.length - 1 : number;
}

/**
 * `by` is "reader", "autoplay", "presenter" or "history".
 * Seeks with the same `gesture`, such as those of one drag, share an entry in the browser's history.
 */
export function seek({ number = numberOf(), seat = place.seat.value, by = "reader", gesture }) {
  const all = moves();
  const { at } = all[Math.max(0, Math.min(number, all.length - 1))].dataset;
  const hasNewEyes = seat !== place.seat.value;
  if (at === place.at.value && !hasNewEyes) return;
  place.at.value = at;
  place.seat.value = seat;
  place.from.value = "";
  form.dispatchEvent(new CustomEvent("seek", { detail: { by, gesture } }));
  draw();
  if (hasNewEyes) refresh();
}

export const onSeek = (action) => form.addEventListener("seek", ({ detail }) => action(detail));

/** Runs after each answer to that element's own request has been swapped in. */
export function onUpdate(element, action) {
  element.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target === element && detail.xhr.status === 200) action();
  });
}
