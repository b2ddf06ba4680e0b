// Arrows and rings for the draft: by two presses on the board, by dragging a mouse, or from the editor's lists.
import { changed, fields } from "./editor.js";
import { draw, easel, place } from "./place.js";
import { takesMoves } from "./what-if.js";

const shapes = () => fields.shapes.value.split(" ").filter(Boolean);
let pressed;

/** Pieces and labels may lie on top of a spot. */
function spotAt({ clientX, clientY }) {
  const found = document.elementsFromPoint(clientX, clientY).map((each) => each.closest("[data-spot]"));
  return found.find(Boolean)?.dataset.spot;
}

function hold(spot) {
  place.from.value = spot;
  draw();
}

/** Drawing a shape again erases it. */
function toggle(word, wanted = !shapes().includes(word)) {
  fields.shapes.value = [...shapes().filter((other) => other !== word), ...(wanted ? [word] : [])].join(" ");
  changed();
  hold("");
}

const shape = (from, to) => (to && to !== from ? `${from}>${to}` : from);
const mayDraw = () => !document.getElementById("closed");

easel.addEventListener("pointerdown", (event) => {
  pressed = mayDraw() && (event.button === 2 || !takesMoves()) ? spotAt(event) : undefined;
});

easel.addEventListener("pointerup", (event) => {
  const [from, to] = [pressed, spotAt(event)];
  pressed = undefined;
  if (!from || !to) return place.from.value && hold("");
  if (from !== to || event.button === 2) toggle(shape(from, to));
  else if (place.from.value) toggle(shape(place.from.value, to));
  else hold(to);
});

easel.addEventListener("contextmenu", (event) => mayDraw() && spotAt(event) && event.preventDefault());
document.addEventListener("keydown", ({ key }) => key === "Escape" && place.from.value && hold(""));

document.getElementById("editor").addEventListener("click", ({ target }) => {
  if (target.id === "add-shape") toggle(shape(fields["shape-from"].value, fields["shape-to"].value), true);
  if (!target.dataset.erase) return;
  toggle(target.dataset.erase, false);
  document.querySelector("#drawing summary").focus();
});
