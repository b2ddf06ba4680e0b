// What each cue looks like. A verb measures the page, and gives a function that starts its animations.
import { animateGhost, sprite } from "./ghosts.js";

// On a phone, a sprite at the board's own size would be too small to follow.
const SMALLEST_SCALE = 0.7;
const HOP = "cubic-bezier(0.4, 0, 0.2, 1)";

export const whereIs = (piece) => /translate\((\S+) (\S+?)\)/.exec(piece.getAttribute("transform")).slice(1);

export const faceOf = (spot) => spot.querySelector("use").getAttribute("href").slice(1);

/** A phone leaves some parts out, and then whatever holds them stands in. */
function inSight(board, place) {
  let part = board.querySelector(place);
  while (part && !part.getBoundingClientRect().width) part = part.parentElement;
  return part;
}

function centre(board, place) {
  const { x, y, width, height } = (inSight(board, place) ?? board).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const boardScale = (board) => board.querySelector("[data-spot]").getScreenCTM().a;
const spriteScale = (board) => Math.max(boardScale(board), SMALLEST_SCALE);
const frame = ([x, y], rest = "", more = {}) => ({
  transform: `translate(${x}px, ${y}px) ${rest}`,
  opacity: 1,
  ...more,
});

/** For a sprite that plays in one place. */
const over =
  (look, scale = 1) =>
  ({ board, timing }, id, place, seat) => {
    const [at, size] = [centre(board, place), spriteScale(board) * scale];
    return () => animateGhost(board, sprite(id, size, seat), look(at), timing);
  };

/** An SVG part is drawn round its own origin, which its transform has moved. */
function scaled(part, scales) {
  const own = part instanceof SVGElement && part.hasAttribute("transform");
  const moved = own ? `translate(${whereIs(part).join("px, ")}px)` : "";
  return { transform: scales.map((scale) => `${moved} scale(${scale})`) };
}

/**
 * Moves a piece's first child, which has no transform of its own. A browser then need not draw the board
 * for each frame, unless this is added to a move that has not ended.
 */
function carry(piece, keyframes, timing) {
  const part = piece.firstElementChild;
  const composite = part.getAnimations().length ? "add" : "replace";
  return part.animate(keyframes, { ...timing, fill: "backwards", composite });
}

export const VERBS = {
  sound({ board, timing }, name) {
    return () => {
      const clock = new Animation(new KeyframeEffect(null, null, timing));
      clock.onfinish = () => board.dispatchEvent(new CustomEvent("sound", { bubbles: true, detail: name }));
      clock.play();
      return clock;
    };
  },

  fly({ board, timing }, id, way, liesThere, seat) {
    const [stops, size] = [way.map((place) => centre(board, place)), spriteScale(board)];
    const frames = stops.flatMap(([x, y], number) => {
      const landing = frame([x, y], "scale(1)", { easing: "ease-in" });
      const next = stops[number + 1];
      if (!next) return landing;
      const height = Math.min(60, Math.hypot(next[0] - x, next[1] - y) / 5);
      return [
        landing,
        frame([(x + next[0]) / 2, (y + next[1]) / 2 - height], "scale(1.5)", { easing: "ease-out" }),
      ];
    });
    const fill = liesThere ? "backwards" : "none";
    return () => animateGhost(board, sprite(id, size, seat), frames, { ...timing, fill });
  },

  show({ board, timing }, place) {
    const part = board.querySelector(place);
    return () => part?.animate({ opacity: [0, 0] }, timing.delay);
  },

  glide({ board, was, timing }, place) {
    const piece = board.querySelector(place);
    const [dx, dy] = was.places.get(piece)?.map((old, axis) => old - whereIs(piece)[axis]) ?? [];
    if (!dx && !dy) return undefined;
    const transform = [`translate(${dx}px, ${dy}px)`, "translate(0, 0)"];
    return () => carry(piece, { transform }, { ...timing, easing: "ease-in-out" });
  },

  ride({ board, timing }, place, stops, degrees) {
    const rider = board.querySelector(place);
    const hops = (way) =>
      Array.from({ length: stops + 1 }, (_, made) => ({
        transform: `rotate(${way * (made - stops) * degrees}deg)`,
        easing: HOP,
      }));
    const upright = rider.querySelector("[data-upright]");
    return () => [carry(rider, hops(1), timing), carry(upright, hops(-1), timing)];
  },

  turn({ board, was, timing: { delay, duration } }, place) {
    const part = board.querySelector(place);
    const id = was.faces.get(part);
    if (id === faceOf(part)) return undefined;
    const { a: size, e: x, f: y } = part.getScreenCTM();
    const half = { duration: duration / 2, fill: "backwards" };
    const closing = [frame([x, y], "scale(1, 1)"), frame([x, y], "scale(0, 1.15)")];
    return () => [
      animateGhost(board, sprite(id, size), closing, { ...half, delay, easing: "ease-in" }),
      part.animate(scaled(part, ["0, 1.15", "1, 1"]), {
        ...half,
        delay: delay + half.duration,
        easing: "ease-out",
      }),
    ];
  },

  rise: over(
    ([x, y]) => [
      frame([x, y], "scale(0.3)", { easing: "ease-out" }),
      frame([x, y - 8], "scale(1)", { offset: 0.25 }),
      frame([x, y - 14], "scale(1)", { offset: 0.75 }),
      frame([x, y - 30], "scale(1)", { opacity: 0 }),
    ],
    2,
  ),

  fall: over(
    ([x, y]) => [
      frame([x, y], "rotate(0deg) scale(0.6)", { easing: "ease-out" }),
      frame([x, y - 26], "rotate(-14deg) scale(1)", { offset: 0.25, easing: "ease-in" }),
      frame([x + 22, y + 4], "rotate(90deg) scale(1)", { offset: 0.6 }),
      frame([x + 24, y + 8], "rotate(90deg) scale(1)", { opacity: 0 }),
    ],
    1.8,
  ),

  swell({ board, timing }, place) {
    const part = inSight(board, place);
    const most = 1 + Math.min(0.3, 14 / part.getBoundingClientRect().width);
    return () => part.animate(scaled(part, [1, most, 1]), { ...timing, easing: "ease-out" });
  },

  shake({ board, timing }, place) {
    const part = inSight(board, place);
    return () => part.animate({ transform: [0, -6, 5, -4, 2, 0].map((x) => `translateX(${x}px)`) }, timing);
  },

  announce({ board, timing }, id, text, place, seat) {
    const at = centre(board, place);
    const card = Object.assign(document.createElement("p"), { className: `announcement seat-${seat}` });
    card.append(sprite(id, 1.1, seat), text);
    const frames = [
      frame(at, "scale(0.5)", { opacity: 0, easing: "ease-out" }),
      frame(at, "scale(1)", { offset: 0.15 }),
      frame(at, "scale(1)", { offset: 0.85 }),
      frame(at, "scale(1.05)", { opacity: 0 }),
    ];
    return () => animateGhost(board, card, frames, timing);
  },
};
