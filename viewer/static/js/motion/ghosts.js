// What flies over a board is a copy of a sprite, in a layer that takes no presses.
const SVG = "http://www.w3.org/2000/svg";
const layer = Object.assign(document.createElement("div"), { className: "ghosts", inert: true });

export function clearGhosts() {
  layer.replaceChildren();
  layer.remove();
}

/** Drawn round its own centre, with `scale` pixels to a unit of the board. */
export function sprite(id, scale, seat) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(SVG, tag));
  use.setAttribute("href", `#${id}`);
  use.setAttribute("transform", `scale(${scale})`);
  svg.classList.add(`seat-${seat}`);
  svg.append(use);
  return svg;
}

export function animateGhost(board, content, keyframes, timing) {
  const ghost = Object.assign(document.createElement("div"), { className: "ghost" });
  const parent = board.closest("dialog") ?? document.body;
  ghost.append(content);
  layer.append(ghost);
  if (layer.parentNode !== parent) parent.append(layer);
  return ghost.animate(keyframes, timing);
}
