// Saves the board as it is on the screen, arrows and all, as a PNG. The browser draws it, by the page's own styles.
import { saveFile } from "../files.js";

const [WIDTH, TALLEST, MARGIN, SCALE] = [900, 1400, 14, 2];
const STYLE = `body { width: ${WIDTH}px; min-height: 0; padding: ${MARGIN}px; background: none; }
  body > p { margin: 8px 0 0; } * { animation: none !important; }`;

const rulesOf = (sheet) => [...sheet.cssRules].map((rule) => rule.cssText).join("");

function asSvg() {
  const body = document.createElement("body");
  const style = [...document.styleSheets].map(rulesOf).join("") + STYLE;
  const caption = [...document.querySelectorAll("#step > header h2, .step-words > strong")];
  body.append(
    ...[...document.querySelectorAll(".sprites, #position > .game-board")].map((part) =>
      part.cloneNode(true),
    ),
    Object.assign(document.createElement("p"), {
      textContent: caption.length > 1 ? caption.map((part) => part.textContent.trim()).join(": ") : "",
    }),
  );
  const xml = (node) => new XMLSerializer().serializeToString(node);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${TALLEST}" data-theme="light">
    <style>${xml(new Text(style))}</style><foreignObject width="100%" height="100%">${xml(body)}</foreignObject></svg>`;
}

function canvasOf(height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * SCALE, height });
  return canvas.getContext("2d");
}

/** How high the board is at this width is known only once it has been drawn. */
function drawnHeight(drawn) {
  const { data, width } = drawn.getImageData(0, 0, drawn.canvas.width, drawn.canvas.height);
  return Math.ceil(new Uint32Array(data.buffer).findLastIndex(Boolean) / width);
}

async function savePicture() {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(asSvg())}` });
  await image.decode();
  const drawn = canvasOf(TALLEST * SCALE);
  drawn.drawImage(image, 0, 0, WIDTH * SCALE, TALLEST * SCALE);
  const picture = canvasOf(drawnHeight(drawn) + MARGIN * SCALE);
  picture.fillStyle = "#ffffff";
  picture.fillRect(0, 0, picture.canvas.width, picture.canvas.height);
  picture.drawImage(drawn.canvas, 0, 0);
  const { number } = document.getElementById("position").dataset;
  picture.canvas.toBlob((png) => saveFile(png, `move-${number}.png`));
}

document.addEventListener("click", ({ target }) => target.matches("[data-save-picture]") && savePicture());
