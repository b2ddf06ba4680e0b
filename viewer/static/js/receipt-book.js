// One seat's receipts in localStorage. When that is full, the books of the oldest games go first.
import { keep, recall } from "./storage.js";

const BOOKS = 30;
const RECEIPTS = 1000;

const nameOf = (table, player) => `receipts:${table}:${player}`;

export function readBook(table, player) {
  const book = recall(nameOf(table, player));
  return Array.isArray(book?.receipts) ? book : { commitment: null, nonce: null, receipts: [] };
}

function discard(name) {
  try {
    localStorage.removeItem(`timeglas:${name}`);
  } catch {
    // Where there is no storage, there is nothing to discard.
  }
}

/** Every other one, with the newest: through the chain, that one vouches for all that came before. */
const thinned = (receipts) => receipts.filter((_, index) => (receipts.length - index) % 2 === 1);

export function writeBook(table, player, book) {
  const name = nameOf(table, player);
  const others = (recall("receipt-books") ?? []).filter((other) => other !== name);
  while (others.length >= BOOKS) discard(others.shift());
  if (book.receipts.length > RECEIPTS) book.receipts = thinned(book.receipts);
  while (!(keep(name, book) && keep("receipt-books", [...others, name]))) {
    if (others.length) discard(others.shift());
    else if (book.receipts.length > 1) book.receipts = thinned(book.receipts);
    else return;
  }
}

/** The receipt file that `timeglas verify --receipt` reads. */
export function fileOf(table, { commitment, nonce, receipts }) {
  return { table, seed_commitment: commitment, nonce, receipts };
}
