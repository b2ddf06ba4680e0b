// Keeps what this seat was promised and shown, and offers it as a file.
import { fileOf, readBook, writeBook } from "./receipt-book.js";

const shown = () => document.getElementById("receipt").dataset;
// What this page has seen, for a browser that can store nothing.
let unstored;

/** The seat's book, as far as this browser knows it. */
export function ownBook() {
  const book = readBook(shown().table, shown().player);
  return book.receipts.length || !unstored ? book : unstored;
}

function inTab(action) {
  try {
    return action(sessionStorage, `timeglas:joining:${shown().table}`);
  } catch {
    return null;
  }
}

function keepPromise(player, promise) {
  const book = readBook(shown().table, player);
  writeBook(shown().table, player, { ...book, ...promise });
}

// The nonce is noted as it leaves: asking the server which one was ours would prove nothing.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const sent = detail.requestConfig.formData;
  const players = sent.getAll("for");
  sent.getAll("nonce").forEach((nonce, index) => {
    const promise = { commitment: shown().commitment, nonce };
    if (players[index]) keepPromise(players[index], promise);
    // A new player has no id yet, so the page that follows takes it over.
    else inTab((storage, name) => storage.setItem(name, JSON.stringify(promise)));
  });
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const wasRefused = detail.xhr.status >= 400 && detail.requestConfig.formData.has("nonce");
  if (wasRefused) inTab((storage, name) => storage.removeItem(name));
});

function takeOverPromise() {
  const promise = inTab((storage, name) => JSON.parse(storage.getItem(name)));
  if (!promise || !shown().player || ownBook().nonce !== null) return;
  keepPromise(shown().player, promise);
  inTab((storage, name) => storage.removeItem(name));
}

export function keepReceipt() {
  const { table, player, receipt } = shown();
  if (!player || !receipt) return;
  const [book, fresh] = [ownBook(), JSON.parse(receipt)];
  if (book.receipts.some((known) => known.signature === fresh.signature)) return;
  book.receipts.push(fresh);
  unstored = book;
  writeBook(table, player, book);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-save-receipts]")) return;
  const text = JSON.stringify(fileOf(shown().table, ownBook()), null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = `receipts-${shown().commitment.slice(0, 6)}-${shown().player}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

takeOverPromise();
