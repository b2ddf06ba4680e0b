// Keeps what this seat was promised and shown, and the keys that its moves were signed with.
import { findKey } from "./keyring.js";
import { readBook, writeBook } from "./receipt-book.js";

export const shown = () => document.getElementById("receipt").dataset;
// What this page has seen, by player, for a browser that can store nothing.
const unstored = new Map();

/** A seat's book, as far as this browser knows it. */
export function ownBook(player = shown().player) {
  const book = readBook(shown().table, player);
  return book.receipts.length ? book : (unstored.get(player) ?? book);
}

function amend(player, changes) {
  const book = ownBook(player);
  unstored.set(player, Object.assign(book, changes(book)));
  writeBook(shown().table, player, book);
}

const withKey = ({ keys }, key) => ({ keys: [...new Set([...keys, key])] });

function inTab(action) {
  try {
    return action(sessionStorage, `timeglas:joining:${shown().table}`);
  } catch {
    return null;
  }
}

// The nonce is noted as it leaves: asking the server which one was ours would prove nothing.
function noteNonces(sent, xhr) {
  const players = sent.getAll("for");
  sent.getAll("nonce").forEach((nonce, index) => {
    const promise = { commitment: shown().commitment, nonce };
    if (players[index]) amend(players[index], () => promise);
    // A new player has no id yet, so the page that follows takes it over.
    else inTab((storage, name) => storage.setItem(name, JSON.stringify(promise)));
  });
  xhr.addEventListener("load", () => xhr.status >= 400 && inTab((storage, name) => storage.removeItem(name)));
}

// The evidence disowns every unsigned move but those that are noted here.
function noteMove(sent, xhr) {
  const { player, receipt } = shown();
  const own = { seq: JSON.parse(receipt).seq, move: JSON.parse(sent.get("move")) };
  const noteUnsigned = () => amend(player, ({ unsigned }) => ({ unsigned: [...unsigned, own] }));
  if (!sent.has("signature")) noteUnsigned();
  xhr.addEventListener("load", () => {
    const fate = xhr.status < 300 && xhr.getResponseHeader("Timeglas-Signature");
    if (fate === "kept") amend(player, (book) => withKey(book, sent.get("public_key")));
    if (fate === "dropped") noteUnsigned();
  });
}

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig, xhr } }) => {
  const sent = requestConfig.formData;
  if (sent.has("nonce")) noteNonces(sent, xhr);
  if (sent.has("move") && shown().receipt) noteMove(sent, xhr);
});

function takeOverPromise() {
  const promise = inTab((storage, name) => JSON.parse(storage.getItem(name)));
  if (!promise || !shown().player || ownBook().nonce !== null) return;
  amend(shown().player, () => promise);
  inTab((storage, name) => storage.removeItem(name));
}

export function keepReceipt() {
  const { table, player, nonceGiven, receipt } = shown();
  if (!player || !receipt) return;
  const [book, fresh] = [ownBook(), JSON.parse(receipt)];
  // A nonce whose private key is here is ours, whichever tab sent it and whatever became of the answer.
  const isKnown = book.nonce === nonceGiven && book.keys.includes(nonceGiven);
  const key = !isKnown && findKey(table, ({ publicKey }) => publicKey === nonceGiven);
  if (key) amend(player, () => ({ commitment: key.commitment, nonce: nonceGiven, keys: [nonceGiven] }));
  if (book.receipts.some((known) => known.hash === fresh.hash && known.people?.hash === fresh.people?.hash))
    return;
  amend(player, ({ receipts }) => ({ receipts: [...receipts, fresh] }));
}

takeOverPromise();
