// Compares this seat's receipts with the record of the ended game. Hashes are compared as strings, and
// signatures only counted: checking them is for a program that does not come from this server.
import { ownBook, shown } from "./receipts.js";

let fetched;

function unsignedMoves({ events, signed_moves = [] }, seat) {
  const signed = new Set(signed_moves.map(({ event }) => event));
  return events.filter(
    (event) => event.seat === seat && event.data.by === "player" && !signed.has(event.seq),
  );
}

// People go on after the game, so a receipt may be newer than the record that was fetched.
function holdsHead({ people = [] }, head) {
  if (!head) return true;
  if (head.number > people.length) return people.some(({ hash }) => hash === head.at_end);
  return head.hash === people[head.number - 1]?.hash;
}

function outcomeOf({ commitment, nonce, receipts, keys, unsigned }, record) {
  const { events } = record;
  const isIn = (receipt) =>
    receipt.table === record.table &&
    receipt.public_key === record.public_key &&
    receipt.hash === events[receipt.seq - 1]?.hash &&
    holdsHead(record, receipt.people);
  const nonces = events.find((event) => event.type === "GameStarted")?.data.nonces;
  if (!receipts.every(isIn)) return "receipt";
  if (commitment && commitment !== events[0].data.seed_commitment) return "commitment";
  if (nonce && nonces && !nonces.includes(nonce)) return "nonce";
  if (keys.includes(nonce) && unsignedMoves(record, nonces?.indexOf(nonce)).length > unsigned.length)
    return "unsigned";
  // A receipt that came with the end itself has only been compared with its own source.
  if (!receipts.some((receipt) => receipt.seq < events.length)) return "none";
  return commitment && nonce ? "same" : "same-receipts";
}

/** As text, so that it is saved as it came. */
export async function fetchRecord() {
  const answer = await fetch(document.getElementById("comparison").dataset.record);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

export function showOutcome(outcome) {
  for (const words of document.querySelectorAll("#comparison [data-outcome]")) {
    words.hidden = words.dataset.outcome !== outcome;
  }
}

export async function compare() {
  if (!document.getElementById("comparison") || !shown().player) return;
  fetched ??= fetchRecord().then(JSON.parse);
  try {
    const record = await fetched;
    showOutcome(outcomeOf(ownBook(), record));
  } catch {
    fetched = null;
    showOutcome("unreachable");
  }
}
