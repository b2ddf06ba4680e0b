// The note editor.

import { keep, recall } from "../tab-memory.js";
import { pause } from "./autoplay.js";
import { BLANK, draftHere, draftLike, isBlank, listOthers, store } from "./drafts.js";
import { draw, onSeek, place } from "./place.js";
import { leave } from "./together.js";

const editor = document.getElementById("editor");
const author = document.getElementById("author");
export const fields = editor.elements;
const WORDS = ["slot", "note", "begun_from", "key", "text", "mark", "shapes"];

/** For whatever is new. Neither a step, a reload nor editing a shared note may turn a run of private ones public. */
let writesPrivately = recall("private") ?? false;
let sent;

const freshKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function typed() {
  const words = Object.fromEntries(WORDS.map((name) => [name, fields[name].value]));
  const switches = { private: fields.private.checked, question: fields.question.checked };
  return { at: place.at.value, line: place.line.value, ...words, ...switches };
}

function dress() {
  const draft = typed();
  const length = [...draft.text].length;
  editor.toggleAttribute("data-editing", Boolean(draft.note));
  editor.toggleAttribute("data-too-long", length > fields.text.dataset.limit);
  document.getElementById("typed").textContent = length;
  author.disabled = Boolean(draft.note);
  fields.discard.hidden = isBlank(draft);
  for (const button of editor.querySelectorAll("[data-glyph]")) {
    button.setAttribute("aria-pressed", button.dataset.glyph === draft.mark);
  }
  listOthers();
}

function open() {
  const draft = draftHere();
  for (const name of WORDS) fields[name].value = (draft ?? BLANK)[name];
  // With its key, a note that is sent twice is stored once.
  fields.key.value ||= freshKey();
  const mustBePrivate = Boolean(document.getElementById("only-privately")) && !draft?.note;
  fields.private.checked = mustBePrivate || (draft?.private ?? writesPrivately);
  fields.question.checked = draft?.question ?? false;
  editor.toggleAttribute("data-open", Boolean(draft) || document.activeElement === fields.text);
  dress();
}

/** Whoever writes stays on their move, whatever autoplay or a presenter would do. */
export function changed() {
  pause();
  leave();
  const draft = typed();
  if (!isBlank(draft)) editor.toggleAttribute("data-open", true);
  store(draft);
  dress();
}

editor.addEventListener("input", ({ target }) => {
  if (target === fields.private && !fields.note.value) {
    writesPrivately = target.checked;
    keep("private", writesPrivately);
  }
  changed();
});
fields.text.addEventListener("focus", () => editor.toggleAttribute("data-open", true));
onSeek(open);

editor.addEventListener("click", ({ target }) => {
  if (target.dataset.glyph) {
    fields.mark.value = fields.mark.value === target.dataset.glyph ? "" : target.dataset.glyph;
    changed();
  } else if (target.id === "discard") {
    store(typed(), false);
    open();
    draw();
    fields.text.focus();
  }
});

function edit(note) {
  const { seq, line } = document.getElementById("position").dataset;
  const begun = { ...BLANK, ...note, slot: note.note, at: seq, line };
  store(draftLike(begun) ?? begun);
  open();
  changed();
  draw();
  fields.text.focus();
}

/** After a conflict. */
function resave(how) {
  store({ ...typed(), ...how, key: freshKey() });
  open();
  editor.requestSubmit();
}

document.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.edit) edit(JSON.parse(dataset.edit));
  if (dataset.resave) resave(JSON.parse(dataset.resave));
});

fields.text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) editor.requestSubmit();
});

editor.addEventListener("htmx:beforeRequest", () => {
  sent = typed();
});

// Before the answer's trigger redraws the board. What was typed while it was on its way is kept.
editor.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status !== 204) return;
  const { text } = draftLike(sent) ?? sent;
  const rest = sent.note
    ? { ...sent, text, begun_from: xhr.getResponseHeader("Timeglas-Version") }
    : {
        ...sent,
        ...BLANK,
        slot: sent.slot,
        text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      };
  store(rest, text !== sent.text);
  open();
});

if (author.matches("select")) {
  if (!new URLSearchParams(location.search).has("player")) author.value = recall("author") ?? author.value;
  keep("author", author.value);
  author.addEventListener("change", () => keep("author", author.value));
}

open();
document.addEventListener("DOMContentLoaded", () => (fields.shapes.value || fields.note.value) && draw());
