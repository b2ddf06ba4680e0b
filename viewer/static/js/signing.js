// Makes a key for each seat that is taken here, and signs its moves. If this fails, they go unsigned.
import { bytesToHex, ed25519, hexToBytes } from "../vendor/noble.min.js";
import { addKey, findKey } from "./keyring.js";

const shown = () => document.getElementById("receipt").dataset;
const sign = (text, secret) => bytesToHex(ed25519.sign(new TextEncoder().encode(text), hexToBytes(secret)));

function newKey(player) {
  const { secretKey, publicKey } = ed25519.keygen();
  const letters = btoa(String.fromCharCode(...publicKey));
  const spelt = `ed25519:${letters.replaceAll("+", "-").replaceAll("/", "_").replace("=", "")}`;
  const { table, commitment } = shown();
  return addKey({ table, commitment, player, publicKey: spelt, secret: bytesToHex(secretKey) });
}

// The field keeps its key, so a form that is sent twice takes one seat.
function giveKeys(form, formData) {
  const fields = [...form.querySelectorAll("[data-nonce]")];
  for (const field of fields) if (!field.value.startsWith("ed25519:")) field.value = newKey().publicKey;
  if (fields.length) formData.delete("nonce");
  for (const field of fields) formData.append("nonce", field.value);
}

/** As it is recorded: its fields in order, and its lists sorted. */
function canonical(move) {
  const sorted = (_, value) => (Array.isArray(value) ? [...value].sort() : value);
  return JSON.stringify(
    Object.fromEntries(
      Object.keys(move)
        .sort()
        .map((name) => [name, move[name]]),
    ),
    sorted,
  );
}

function signMove(formData) {
  const { table, player, seat, nonceGiven, receipt } = shown();
  if (!receipt) return;
  const key =
    findKey(table, (own) => own.publicKey === nonceGiven) ??
    findKey(table, (own) => own.player === player) ??
    newKey(player);
  const seen = JSON.parse(receipt);
  const move = canonical(JSON.parse(formData.get("move")));
  const signature = sign(`timeglas-move:${seen.table}:${seen.seq}:${seen.hash}:${seat}:${move}`, key.secret);
  formData.set("signed_seq", seen.seq);
  formData.set("public_key", key.publicKey);
  formData.set("signature", signature);
}

// What a listener throws does not stop the request.
document.addEventListener("htmx:configRequest", ({ target, detail: { formData } }) => {
  if (formData.has("nonce")) giveKeys(target, formData);
  if (formData.has("move")) signMove(formData);
});

// The first signature builds the library's tables, which no click should wait for.
if (shown().player) setTimeout(() => sign("", "0".repeat(64)));
