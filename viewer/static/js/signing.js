// Makes a key for each seat that is taken here, and signs its moves and commands. If this fails, they go unsigned.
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

/** The command, as it will be recorded, if this request undoes, hands over or resigns the tab's own seat. */
function ownCommand(path, formData) {
  const { player, seat } = shown();
  const handOver = (bot) => ({ type: "hand_over", bot, by_host: false });
  const commands = {
    "/undo": { type: "undo" },
    [`/players/${player}/resign`]: { type: "resign" },
    [`/players/${player}/bot`]: handOver(formData.get("level") ?? "easy"),
    [`/players/${player}/back`]: handOver(null),
  };
  const ending = Object.keys(commands).find((one) => path.split("?")[0].endsWith(one));
  return ending && { ...commands[ending], seat: Number(seat) };
}

function addSignature(formData, kind, act) {
  const { table, player, seat, nonceGiven, receipt } = shown();
  if (!receipt) return;
  const key =
    findKey(table, (own) => own.publicKey === nonceGiven) ??
    findKey(table, (own) => own.player === player) ??
    newKey(player);
  const seen = JSON.parse(receipt);
  const text = `timeglas-${kind}:${seen.table}:${seen.seq}:${seen.hash}:${seat}:${canonical(act)}`;
  formData.set("signed_seq", seen.seq);
  formData.set("public_key", key.publicKey);
  formData.set("signature", sign(text, key.secret));
}

// What a listener throws does not stop the request.
document.addEventListener("htmx:configRequest", ({ target, detail: { formData, path } }) => {
  if (formData.has("nonce")) giveKeys(target, formData);
  if (formData.has("move")) addSignature(formData, "move", JSON.parse(formData.get("move")));
  const command = ownCommand(path, formData);
  if (command) addSignature(formData, "command", command);
});

// The first signature builds the library's tables, which no click should wait for.
if (shown().player) setTimeout(() => sign("", "0".repeat(64)));
