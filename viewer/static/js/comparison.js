// Compares this seat's receipts with the record of the ended game. Plain HTTP has no crypto.subtle, so
// hashes are compared as strings, and signatures are left to `timeglas verify`.
import { ownBook } from "./receipts.js";

let fetched;

function outcomeOf({ commitment, nonce, receipts }, record) {
  const { events } = record;
  const isIn = (receipt) =>
    receipt.table === record.table &&
    receipt.public_key === record.public_key &&
    receipt.hash === events[receipt.seq - 1]?.hash;
  const nonces = events.find((event) => event.type === "GameStarted")?.data.nonces;
  if (!receipts.every(isIn)) return "receipt";
  if (commitment && commitment !== events[0].data.seed_commitment) return "commitment";
  if (nonce && nonces && !nonces.includes(nonce)) return "nonce";
  // A receipt that came with the end itself has only been compared with its own source.
  if (!receipts.some((receipt) => receipt.seq < events.length)) return "none";
  return commitment && nonce ? "same" : "same-receipts";
}

async function fetchRecord(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

export async function compare() {
  const address = document.getElementById("comparison")?.dataset.record;
  if (!address) return;
  fetched ??= fetchRecord(address);
  let outcome = "unreachable";
  try {
    outcome = outcomeOf(ownBook(), await fetched);
  } catch {
    fetched = null;
  }
  for (const words of document.querySelectorAll("#comparison [data-outcome]")) {
    words.hidden = words.dataset.outcome !== outcome;
  }
}
