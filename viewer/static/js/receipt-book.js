// One seat's receipts in localStorage. When that is full, the books of the oldest games go first.
import { keep, recall } from "./storage.js";

const BOOKS = 30;
const RECEIPTS = 1000;

const nameOf = (table, player) => `receipts:${table}:${player}`;

const names = () => recall("receipt-books") ?? [];

export function readBook(table, player) {
  const book = recall(nameOf(table, player));
  const blank = { commitment: null, nonce: null, receipts: [], keys: [], unsigned: [] };
  return Array.isArray(book?.receipts) ? { ...blank, ...book } : blank;
}

/** Those who have a book for this table. */
export function playersAt(table) {
  const prefix = nameOf(table, "");
  return names().flatMap((name) => (name.startsWith(prefix) ? [name.slice(prefix.length)] : []));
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

export function writeBook(table, player, { ...book }) {
  const name = nameOf(table, player);
  const others = names().filter((other) => other !== name);
  while (others.length >= BOOKS) discard(others.shift());
  if (book.receipts.length > RECEIPTS) book.receipts = thinned(book.receipts);
  while (!(keep(name, book) && keep("receipt-books", [...others, name]))) {
    if (others.length) discard(others.shift());
    else if (book.receipts.length > 1) book.receipts = thinned(book.receipts);
    else return;
  }
}

/** For what matters more than an old game's receipts. */
export function keepAnyway(name, value) {
  const books = names();
  while (!keep(name, value) && books.length) discard(books.shift());
}

/** The receipt file, as docs/record.md defines it. */
export function fileOf(table, { commitment, nonce, receipts, keys, unsigned }) {
  return { table, seed_commitment: commitment, nonce, public_keys: keys, unsigned, receipts };
}
