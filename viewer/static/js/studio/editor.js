// The note editor. Each move has a draft of its own, which outlasts scrubbing, updates and a reload.
import { pause } from "./autoplay.js";
import { keep, recall } from "./memory.js";
import { draw, numberOf, onSeek, place } from "./place.js";
import { leave } from "./together.js";

const editor = document.getElementById("editor");
const author = document.getElementById("author");
export const fields = editor.elements;
const BLANK = { note: "", text: "", mark: "", shapes: "", private: false };

/** Newest last. One move can have several: a new note, and edits of old ones. */
let drafts = recall("drafts") ?? [];
let sent;

const isSame = (one, other) => one.at === other.at && one.note === other.note;
const isBlank = (draft) => !(draft.note || draft.text || draft.mark || draft.shapes);

function typed() {
  const { note, text, mark, shapes } = fields;
  const words = { note: note.value, text: text.value, mark: mark.value, shapes: shapes.value };
  return { at: place.at.value, ...words, private: fields.private.checked };
}

function store(draft, isKept = !isBlank(draft)) {
  drafts = [...drafts.filter((other) => !isSame(other, draft)), ...(isKept ? [draft] : [])];
  keep("drafts", drafts);
}

function linkTo(at) {
  return Object.assign(document.createElement("a"), { href: `?at=${at}`, textContent: numberOf(at) });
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
  const elsewhere = [...new Set(drafts.map(({ at }) => at))].filter((at) => at !== draft.at);
  const list = document.getElementById("drafts");
  list.hidden = !elsewhere.length;
  list.lastElementChild.replaceChildren(
    ...elsewhere.sort((a, b) => a - b).flatMap((at) => [linkTo(at), " "]),
  );
}

function open() {
  const draft = drafts.findLast(({ at }) => at === place.at.value);
  for (const name of ["note", "text", "mark", "shapes"]) fields[name].value = (draft ?? BLANK)[name];
  // Without a draft the switch stays as it was: a run of private notes must not turn public by a step.
  if (draft) fields.private.checked = draft.private;
  editor.toggleAttribute("data-open", Boolean(draft) || editor.contains(document.activeElement));
  dress();
}

/** Whoever writes stays on their move, whatever autoplay or a presenter would do. */
export function changed() {
  pause();
  leave();
  editor.toggleAttribute("data-open", true);
  store(typed());
  dress();
}

editor.addEventListener("input", changed);
editor.addEventListener("focusin", () => editor.toggleAttribute("data-open", true));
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

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.edit) return;
  const note = { ...JSON.parse(target.dataset.edit), at: document.getElementById("position").dataset.seq };
  store(drafts.find((draft) => isSame(draft, note)) ?? note);
  open();
  changed();
  draw();
  fields.text.focus();
});

fields.text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) editor.requestSubmit();
});

editor.addEventListener("htmx:beforeRequest", () => {
  sent = typed();
});

// Before the answer's trigger redraws the board. What was typed while it was on its way is kept.
editor.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status !== 204) return;
  const { text } = drafts.find((draft) => isSame(draft, sent)) ?? sent;
  const more = sent.note || !text.startsWith(sent.text) ? text : text.slice(sent.text.length);
  store(
    { ...(sent.note ? sent : { ...BLANK, at: sent.at, private: sent.private }), text: more },
    text !== sent.text,
  );
  open();
});

if (author.matches("select")) {
  if (!new URLSearchParams(location.search).has("player")) author.value = recall("author") ?? author.value;
  keep("author", author.value);
  author.addEventListener("change", () => keep("author", author.value));
}

open();
document.addEventListener("DOMContentLoaded", () => (fields.shapes.value || fields.note.value) && draw());
