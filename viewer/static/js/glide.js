// Pieces marked data-glide travel from their old transform to their new one when a board is swapped.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();

const pieces = () => [...document.querySelectorAll("[data-glide][id][transform]")];
const seqOf = (piece) => Number(piece.closest("[data-seq]")?.dataset.seq ?? 0);
const angleOf = (transform) => Number(/rotate\(([^)]+)\)/.exec(transform)?.[1] ?? 0);

function asCss(transform, angle = angleOf(transform)) {
  return transform
    .replace(/translate\(([^ ,)]+)[ ,]+([^)]+)\)/g, "translate($1px, $2px)")
    .replace(/rotate\([^)]+\)/, `rotate(${angle}deg)`);
}

function glide(piece, was) {
  const now = piece.getAttribute("transform");
  if (!was || was.transform === now) return;
  // Round a ring, pieces go clockwise; in a replay that runs backwards they go back the same way.
  const way = (piece.dataset.glide === "back" ? -1 : 1) * (seqOf(piece) < was.seq ? -1 : 1);
  const turn = way * ((((way * (angleOf(now) - angleOf(was.transform))) % 360) + 360) % 360);
  const from = asCss(was.transform, angleOf(now) - turn);
  piece.animate(
    { transform: [from, asCss(now)] },
    { duration: 400 + Math.abs(turn) * 2, easing: "ease-in-out" },
  );
}

document.addEventListener("drawing", () => {
  before = new Map(
    pieces().map((piece) => [piece.id, { transform: piece.getAttribute("transform"), seq: seqOf(piece) }]),
  );
});

document.addEventListener("drawn", () => {
  if (!stillness.matches) for (const piece of pieces()) glide(piece, before.get(piece.id));
  before.clear();
});
