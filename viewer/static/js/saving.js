// Offers what this browser has kept as a file: with the record once the game has ended, and alone until then.
import { compare, fetchRecord, showOutcome } from "./comparison.js";
import { saveFile } from "./files.js";
import { fileOf, playersAt, readBook } from "./receipt-book.js";
import { ownBook, shown } from "./receipts.js";

const download = (name, text) => saveFile(new Blob([text], { type: "application/json" }), name);

/** This tab's, and those of the others who played on this device. Someone who left the lobby saw only event 1. */
function receiptFiles() {
  const { table, player } = shown();
  const others = playersAt(table)
    .filter((other) => other !== player)
    .map((other) => readBook(table, other))
    .filter(({ receipts }) => receipts.some(({ seq }) => seq > 1));
  return [...(player ? [ownBook()] : []), ...others].map((book) => fileOf(table, book));
}

async function saveEvidence() {
  const text = await fetchRecord().catch(() => showOutcome("unreachable"));
  if (!text) return;
  // An earlier try may have failed.
  showOutcome(null);
  compare();
  const { events } = JSON.parse(text);
  const seats = JSON.stringify(receiptFiles(), null, 1);
  download(
    `${events[0].data.game}-${events.at(-1).hash.slice(0, 6)}-evidence.json`,
    `{\n"format":"timeglas-evidence",\n"version":1,\n"seats":${seats},\n"record":${text}}\n`,
  );
}

function saveReceipts() {
  const { table, commitment, player } = shown();
  download(
    `receipts-${commitment.slice(0, 6)}-${player}.json`,
    JSON.stringify(fileOf(table, ownBook()), null, 1),
  );
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-save-evidence]")) saveEvidence();
  if (target.closest("[data-save-receipts]")) saveReceipts();
});
