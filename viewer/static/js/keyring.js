// The private keys that this browser has made for seats. They never leave it.
import { keepAnyway } from "./receipt-book.js";
import { recall } from "./storage.js";

const KEYS = 200;
// What this page has made, for a browser that can store nothing.
const made = [];

function stored() {
  const keys = recall("seat-keys");
  return Array.isArray(keys) ? keys : [];
}

/** A key has its `table`, the `commitment` that was on show, its `publicKey` and `secret`; a further one, its `player`. */
export const findKey = (table, isWanted) =>
  [...stored(), ...made].find((key) => key.table === table && isWanted(key));

export function addKey(key) {
  made.push(key);
  keepAnyway("seat-keys", [...stored(), key].slice(-KEYS));
  return key;
}
