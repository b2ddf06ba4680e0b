// What a board shows by itself, with no request, while its player holds something such as a cutter.
//
//   data-hold="WORD"     pressing it takes hold of WORD, or lets go
//   data-when="WORD…"    it is there only while one of these is held; "nothing" stands for nothing
//   data-then="MOVE"     its move, with "*" in place of what is held
//   data-says="JSON"     its text, as pairs of a text and the words that it goes with
//   data-lights="ID"     that element is `data-lit` while this one is offered or held

export const CONTROLS = "[data-move], [data-pick], [data-hold], [data-toggle], .game-board [aria-disabled]";

/** Calls `press` with each control within `root` that is clicked, tapped or chosen by keyboard. */
export function onPress(root, press) {
  root.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (control) press(control);
  });
  root.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !event.target.matches(`[role="button"]:is(${CONTROLS})`))
      return;
    event.preventDefault();
    if (!event.repeat) press(event.target);
  });
}

/** Gives a function that takes hold of a word, lets go of it if it is held, or with no word just lets go. */
export function holding(root) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  let held;

  function show() {
    if (!all("[data-hold]").some((control) => control.dataset.hold === held)) held = undefined;
    const isAmong = (words) => words.split(" ").includes(held ?? "nothing");
    for (const board of all(".game-board")) board.toggleAttribute("data-held", Boolean(held));
    for (const control of all("[data-hold]"))
      control.setAttribute("aria-pressed", control.dataset.hold === held);
    for (const part of all("[data-when]")) part.toggleAttribute("hidden", !isAmong(part.dataset.when));
    for (const control of all("[data-then]")) {
      if (control.hasAttribute("hidden")) delete control.dataset.move;
      else control.dataset.move = control.dataset.then.replace("*", held);
    }
    for (const part of all("[data-says]")) {
      const [text] = JSON.parse(part.dataset.says).find(([, words]) => isAmong(words)) ?? [];
      if (text && text !== part.textContent) part.textContent = text;
    }
    for (const lit of all("[data-lit]")) lit.removeAttribute("data-lit");
    for (const control of all('[data-lights]:not([hidden], [aria-pressed="false"])'))
      document.getElementById(control.dataset.lights)?.setAttribute("data-lit", "");
  }

  show();
  // Before whatever else looks at the new board.
  root.addEventListener("drawn", show, true);
  return (word) => {
    held = word === held ? undefined : word;
    show();
    root.dispatchEvent(new Event("held"));
  };
}
